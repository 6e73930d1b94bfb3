#!/bin/sh
# Prints the tables of docs/benchmarks.md for all three engines, and draws its plot. It takes about a quarter of an hour.
# Usage: benches/all.sh DATA, where DATA is the folder of the reference data.
set -eu

TASKSMITH_REFERENCE_DATA=$(realpath "$1")
export TASKSMITH_REFERENCE_DATA
data=$TASKSMITH_REFERENCE_DATA
cd "$(dirname "$0")/.."
cargo build --quiet --release

bench() {
    printf '\n## %s\n\n' "$*"
    target/release/tasksmith bench "$@"
}

bench requests "$data/ten-specs.jsonl" --seeds 100
bench requests "$data/structures.jsonl" --seeds 20
bench success
for engine in neural random mcts; do
    bench requests "$data/structures.jsonl" --seeds 5 \
        --set '{"rows": 11, "cols": 14, "code_rollouts": 5, "puzzle_rollouts": 10, "engine": "'$engine'"}' | tail -n 4
done
bench experts "$data/ten-specs.jsonl" --seeds 10
bench race "$data/structures.jsonl" --seeds 5
bench plot "$data/structures.jsonl" --seeds 3 --out docs/quality-against-time.svg
bench check "$data/published-maze.jsonl" "$data/published-karel.jsonl"
cargo bench --quiet --bench http -- latency reference
