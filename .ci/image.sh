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
buildah build --pull-never --file docker/Dockerfile --tag tasksmith .
python -m pytest -p no:cacheprovider --quiet tests/operations/check_image.py
