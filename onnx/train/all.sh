#!/bin/sh
# Retrains every shipped model from nothing, into onnx/. Run it again to resume. docs/training.md has the method.
set -eu
cd "$(dirname "$0")/../.."

work=target/training
tasksmith=target/release/tasksmith
python=$work/venv/bin/python
export ORT_DISABLE_TELEMETRY=1

cargo build --release
python3 -m venv "$work/venv"
"$python" -m pip install --quiet --requirement onnx/train/requirements.txt

for domain in maze karel; do
    "$python" onnx/train/train_blocks.py "$domain" --work "$work/$domain" "$@"
done
# The recipe model learns how long the others take, so they are built in first.
cargo build --release
"$python" onnx/train/train_recipes.py
"$tasksmith" lists corpus onnx/train/list-exercises.txt >"$work/corpus.jsonl"
"$tasksmith" lists learn "$work/corpus.jsonl" --out "$work/lists" --python "$python" --cycles 2 --no-library --deadline-ms 50
cp "$work"/lists/v2/lists-* onnx

cargo build --release
