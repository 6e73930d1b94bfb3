#!/bin/sh
# The library table of docs/lists-solver.md: the solver on each half of a file, with and without a library that was
# learned on the other half. Those libraries never ship.
# Usage: benches/lists.sh TASKS.jsonl WORK [flags for `bench list-solver`]. PYTHON needs onnx/train/requirements.txt.
set -eu

tasks=$1
work=$2
shift 2
tasksmith=${TASKSMITH:-target/release/tasksmith}

for fold in odd:even even:odd; do
    learned=${fold%:*}
    scored=${fold#*:}
    "$tasksmith" lists learn "$tasks" --lines "$learned" --out "$work/$learned" --episodes 0 --cycles 1 \
        --deadline-ms 5000 --python "${PYTHON:-python3}" >&2
    printf '\nThe %s lines, with no library\n\n' "$scored"
    "$tasksmith" bench list-solver "$tasks" --lines "$scored" "$@"
    printf '\nThe %s lines, with the library of the %s lines\n\n' "$scored" "$learned"
    "$tasksmith" bench list-solver "$tasks" --lines "$scored" --model-dir "$work/$learned/v1" "$@"
done
