#!/bin/sh
# Prints the tables of docs/benchmarks.md. It takes about five minutes.
# Usage: benches/all.sh DATA, where DATA is the folder of the reference data.
set -eu

TASKSMITH_REFERENCE_DATA=$(realpath "$1")
export TASKSMITH_REFERENCE_DATA
data=$TASKSMITH_REFERENCE_DATA
cd "$(dirname "$0")/.."
cargo build --quiet --profile fastest

bench() {
    printf '\n## %s\n\n' "$*"
    target/fastest/tasksmith bench "$@"
}

bench requests "$data/ten-specs.jsonl" --seeds 100 --set '{"rows": null, "cols": null}'
bench requests "$data/ten-specs.jsonl" --seeds 100 | tail -n 4
bench requests "$data/ten-specs.jsonl" --seeds 100 --set '{"allow_shortcuts": true}'
bench requests benches/jobs.jsonl --seeds 100
bench requests "$data/structures.jsonl" --seeds 10
bench concepts
bench figures
bench success --oracle-rollouts 100000
bench experts "$data/ten-specs.jsonl" --seeds 10
bench race "$data/structures.jsonl" --seeds 5
cargo bench --quiet --profile fastest --bench http -- latency reference
