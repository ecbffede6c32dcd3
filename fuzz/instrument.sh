#!/usr/bin/env bash
# Wraps rustc, so that libFuzzer follows the branches of Pehra's own code and of no dependency.

if [[ ${CARGO_PKG_NAME:-} == pehra* ]]; then
  exec "$@" -Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table
fi
exec "$@"
