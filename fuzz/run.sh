#!/usr/bin/env bash
# Runs each named fuzz target for FUZZ_SECONDS, all at once. What it learns and finds stays in
# fuzz/target/TARGET/.

set -euo pipefail
cd "$(dirname "$0")"
# Dependencies get the versions that Pehra ships with.
cp ../Cargo.lock .
RUSTC_WRAPPER=$PWD/instrument.sh cargo build --release --target-dir target

fuzz() {
  local target=$1 folder=target/$1
  mkdir -p "$folder/corpus"
  case $target in
    model) cp ../tests/data/released/*.pehra "$folder/corpus" && longest=262144 ;;
    text) cp ../tests/data/released/posts.txt "$folder/corpus" && longest=1024 ;;
  esac
  local status=0
  {
    time "target/release/$target" "$folder/corpus" "seeds/$target" -artifact_prefix="$folder/" \
      -max_total_time="${FUZZ_SECONDS:-1200}" -max_len="$longest" -timeout=10 -rss_limit_mb=1024 \
      -print_final_stats=1 || status=$?
  } 2>"$folder/log"
  tail -n 20 "$folder/log" | sed "s/^/$target: /"
  return $status
}

jobs=()
for target in "$@"; do
  fuzz "$target" &
  jobs+=($!)
done
status=0
for job in "${jobs[@]}"; do
  wait "$job" || status=$?
done
exit $status
