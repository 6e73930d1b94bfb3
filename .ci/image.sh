#!/usr/bin/env bash
# Builds the CPU image from docker/Dockerfile and runs it, with no container engine and no registry of images.
# Run as root from the repository root, with the packages of .ci/requirements.txt active.
set -euo pipefail

if ! command -v buildah >/dev/null || ! command -v mmdebstrap >/dev/null; then
    apt-get update -qq
    apt-get install -qq --yes --no-install-recommends buildah mmdebstrap
fi

scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT
# The image's user must be able to reach its root.
chmod 755 "$scratch"
printf '[storage]\ndriver = "vfs"\ngraphroot = "%s/images"\nrunroot = "%s/run"\n' "$scratch" "$scratch" >"$scratch/storage.conf"
export CONTAINERS_STORAGE_CONF=$scratch/storage.conf BUILDAH_ISOLATION=chroot

.ci/stand-ins.sh "$scratch"
# Optimising would take most of the time, and says nothing about what the image holds.
quick='--config profile.fastest.opt-level=0 --config profile.fastest.lto=false --config profile.fastest.codegen-units=16'
buildah build --pull-never --build-arg "CARGO_OPTIONS=$quick" --file docker/Dockerfile --tag tasksmith .
python -m pytest -p no:cacheprovider --quiet tests/operations/check_image.py
