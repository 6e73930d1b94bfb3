#!/usr/bin/env bash
# Checks the exports against the platforms' own packages, and the playground in Chromium and Firefox.
# Run from the repository root, with the packages of .ci/requirements.txt active. Screenshots and PDFs go to target/playground/.
set -euo pipefail

TASKSMITH=$(realpath "${TASKSMITH:-target/release/tasksmith}")
export TASKSMITH

if ! command -v "${CHROMIUM:-chromium}" firefox-esr pdftotext zbarimg | wc -l | grep -qx 4; then
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends chromium firefox-esr poppler-utils zbar-tools fonts-dejavu-core
fi
npm ci --prefix .ci/formats --no-audit --no-fund

.ci/formats/node_modules/.bin/prettier --print-width 120 --check \
    'src/server/playground/**/*.{html,css,js}' '.ci/formats/*.js'
python .ci/formats/test_stanford_karel.py
node --test --test-concurrency=1 --test-reporter=spec .ci/formats/*.test.js
FIREFOX=firefox-esr node --test --test-concurrency=1 --test-reporter=spec .ci/formats/student*.test.js
