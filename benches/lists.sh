#!/bin/sh
# The list solver's table in docs/benchmarks.md: the solver as it ships, without its library, and with the policy.
# Usage: benches/lists.sh DATA/lists
set -eu

cargo build --profile fastest
for flags in "" --no-library "--list-policy-percent 25"; do
    printf '\n%s\n\n' "${flags:-As it ships}"
    # shellcheck disable=SC2086
    target/fastest/tasksmith bench list-solver "$1/rule.jsonl" "$1/handwritten.jsonl" "$1/synthetic.jsonl" --work 80 $flags
done
