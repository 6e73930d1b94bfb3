#!/usr/bin/env bash
# The checks of the service that need outside programs. Run from the repository root, with TASKSMITH set to the
# binary and the packages of .ci/requirements.txt active. Arguments go to pytest.
set -euo pipefail

if ! command -v nginx prometheus promtool | wc -l | grep -qx 3; then
    apt-get update -qq
    apt-get install -qq --yes --no-install-recommends nginx-light prometheus
fi
tools=$PWD/target/deployment-tools
if [ ! -x "$tools/bin/kube-apiserver" ]; then
    micromamba create --quiet --yes --prefix "$tools" --channel conda-forge \
        kustomize=5.8.1 docker-compose=5.5.1 kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd=3.4.16
fi

npm ci --prefix .ci/client --no-audit --no-fund

PATH=$tools/bin:$PATH python -m pytest -p no:cacheprovider --quiet tests/operations "$@"
