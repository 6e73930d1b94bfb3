#!/bin/sh
# Fuzzes each parser, and stops at the first crash, hang or broken round trip. Needs `cargo install --locked cargo-fuzz`.
# Usage: .ci/fuzz/run.sh [SECONDS [TARGET...]]
set -eu
cd "$(dirname "$0")"

seconds=${1:-600}
[ $# -gt 1 ] && shift || set -- $(ls seeds)
export ORT_DISABLE_TELEMETRY=1
cp ../../Cargo.lock .
for target; do
    mkdir -p "corpus/$target"
    # No sanitizer, so that stable Rust will do. Overflow checks are on. Our parsers have no unsafe code, but
    # tree-sitter is C, where only a crash would show.
    cargo fuzz run --fuzz-dir . --sanitizer none --codegen-units 16 "$target" "corpus/$target" "seeds/$target" -- \
        -max_total_time="$seconds" -timeout=10 -rss_limit_mb=1024 -dict=words.dict -print_final_stats=1
done
