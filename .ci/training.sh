#!/usr/bin/env bash
# Runs each trainer on a tiny budget, resumes it, and has the service use what it wrote.
# Run from the repository root, with TASKSMITH set and the packages of .ci/requirements.txt active.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

train() { python onnx/train/train_blocks.py maze --tasksmith "$TASKSMITH" --out "$work/models" "$@"; }
proves() { echo "$2" | "$TASKSMITH" synthesize --json --model-dir "$1" | grep '"proved"' >/dev/null; }

train --work "$work/small" --rounds 1 --effort 0.002 --batch-size 32
train --work "$work/small" --rounds 1
proves "$work/models" '{"domain": "maze", "sketch": "Repeat", "deadline_ms": 30000}'
train --work "$work/shipped" --rounds 0 --start-from onnx
proves "$work/models" '{"domain": "maze", "sketch": "RepeatUntil{IfElse}", "deadline_ms": 30000}'
train --work "$work/paper" --rounds 0 --architecture paper
proves "$work/models" '{"domain": "maze", "sketch": "RepeatUntil(goal) { move If(pathLeft) { turnLeft } }", "deadline_ms": 30000}'
python onnx/train/train_recipes.py --tasksmith "$TASKSMITH" --out "$work/models" --trials 300 --steps 20
proves "$work/models" '{"concept": "while", "deadline_ms": 30000}'

"$TASKSMITH" lists corpus onnx/train/list-exercises.txt >"$work/corpus.jsonl"
learn() { "$TASKSMITH" lists learn "$work/corpus.jsonl" --out "$work/lists" --episodes 100 --deadline-ms 100 "$@"; }
learn --cycles 0
learn --cycles 1 2>&1 | tee "$work/log"
grep 'v0: already made' "$work/log"
grep 'Accumulate' "$work/lists/v1/lists-library.json"
proves "$work/lists/v1" '{"domain": "lists", "sketch": "Map(?, x)", "deadline_ms": 30000}'
