#!/bin/sh
# Puts ONNX Runtime's libraries and licences in a folder, for ORT_DYLIB_PATH=FOLDER/libonnxruntime.so.
# Usage: docker/fetch-runtime.sh cpu|cuda FOLDER
set -eu

device=$1
folder=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

python3 -m pip download --quiet --no-deps --only-binary=:all: --require-hashes --dest "$scratch" \
    --requirement "$(dirname "$0")/../onnx/runtime/$device.txt" \
    --implementation cp --python-version 3.12 --abi cp312 --platform "manylinux_2_28_$(uname -m)"
python3 -m zipfile --extract "$scratch"/*.whl "$scratch"

wheel=$scratch/onnxruntime
mkdir -p "$folder"
mv "$wheel"/capi/libonnxruntime.so.* "$folder/libonnxruntime.so"
mv "$wheel/LICENSE" "$wheel/ThirdPartyNotices.txt" "$folder"
if [ "$device" = cuda ]; then
    mv "$wheel/capi/libonnxruntime_providers_shared.so" "$wheel/capi/libonnxruntime_providers_cuda.so" "$folder"
fi
