#!/usr/bin/env bash
# Gives buildah a stand-in for each base image of the CPU image, under that image's name. Each has the same Debian
# release and the same version of its tool, and no compiler or library that the real one lacks.
# Usage: .ci/stand-ins.sh SCRATCH_FOLDER
set -euo pipefail

roots=$1/roots
mkdir "$roots"
trap 'rm -rf "$roots"' EXIT
certificates=/etc/ssl/certs/ca-certificates.crt

debian() { mmdebstrap --quiet --mode=root "${@:2}" bookworm "$roots/$1" http://deb.debian.org/debian; }

# The builds download packages, so they trust what this machine trusts.
trust() { install -D --mode=644 "$certificates" "$roots/$1$certificates"; }

slim_with() {
    cp --archive "$roots/slim" "$roots/$1"
    rm -r "${roots:?}/$1/usr/local"
    micromamba create --quiet --yes --always-copy --channel conda-forge \
        --prefix "$roots/$1/usr/local" --relocate-prefix /usr/local "${@:2}"
}

stand_in() {
    local container
    container=$(buildah from scratch)
    buildah add --quiet "$container" "$roots/$1" /
    buildah config --env PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "${@:3}" "$container"
    buildah commit --quiet --rm "$container" "$2" >/dev/null
}

debian slim --variant=essential
trust slim

slim_with node nodejs=22
stand_in node docker.io/library/node:22-bookworm-slim --env NODE_EXTRA_CA_CERTS=$certificates

slim_with python python=3.12 pip
stand_in python docker.io/library/python:3.12-slim-bookworm --env PIP_CERT=$certificates

debian rust --variant=essential --include=gcc,libc6-dev
trust rust
cp --archive "$(rustc --print sysroot)"/{bin,lib} "$roots/rust/usr/local"
stand_in rust "docker.io/library/rust:$(rustc --version | cut -d ' ' -f 2 | cut -d . -f 1,2)-slim-bookworm"

# Libraries alone: no shell, and no folder that a user can write to.
debian distroless --variant=extract --include=libc6,libgcc-s1,libstdc++6
stand_in distroless gcr.io/distroless/cc-debian12:nonroot
