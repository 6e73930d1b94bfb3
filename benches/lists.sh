#!/bin/sh
# The table of docs/lists-solver.md: enumeration alone, with the policy, and with policy and library, at equal time.
# The libraries here are learned on one half of the handwritten tasks and scored on the other. They never ship.
# Usage: benches/lists.sh DATA WORK [--reduced-constants]
# DATA holds handwritten.jsonl, synthetic.jsonl and deep.jsonl. PYTHON needs onnx/train/requirements.txt.
set -eu

data=$1
work=$2
shift 2
tasksmith=${TASKSMITH:-target/release/tasksmith}

learn() { "$tasksmith" lists learn "$data/handwritten.jsonl" --python "${PYTHON:-python3}" "$@" >&2; }
score() {
    printf '\n%s\n\n' "$1"
    shift
    "$tasksmith" bench list-solver "$@"
}

learn --lines odd --out "$work/odd" "$@"
# Version 0 has seen no corpus, so both folds share it.
mkdir -p "$work/even"
[ -d "$work/even/v0" ] || cp -R "$work/odd/v0" "$work/even"
learn --lines even --out "$work/even" "$@"

score "Enumeration" "$data/handwritten.jsonl" "$data/synthetic.jsonl" "$data/deep.jsonl" --list-policy-percent 0 "$@"
score "With the policy" "$data/handwritten.jsonl" "$data/synthetic.jsonl" "$data/deep.jsonl" \
    --list-policy-percent 10 --model-dir "$work/odd/v0" "$@"
for fold in odd:even even:odd; do
    title="With the policy and the library of the ${fold%:*} lines"
    models=$work/${fold%:*}/v2
    score "$title" "$data/handwritten.jsonl" --lines "${fold#*:}" --list-policy-percent 10 --model-dir "$models" "$@"
    score "$title" "$data/synthetic.jsonl" "$data/deep.jsonl" --list-policy-percent 10 --model-dir "$models" "$@"
done
score "The policy alone" "$data/handwritten.jsonl" --list-policy-percent 100 --model-dir "$work/odd/v0" "$@"
for fold in odd:even even:odd; do
    score "The policy alone, with the library of the ${fold%:*} lines" "$data/handwritten.jsonl" --lines "${fold#*:}" \
        --list-policy-percent 100 --model-dir "$work/${fold%:*}/v2" "$@"
done
