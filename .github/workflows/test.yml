name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # Debian, because apt has Chromium and Firefox there. Ubuntu's are snaps, which cannot see the
    # tests' temporary files.
    container:
      image: rust:1.95-bookworm
      options: --ipc=host
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # Without micromamba, scripts/setup.sh would spend minutes compiling it.
      - uses: taiki-e/install-action@v2
        with:
          tool: cargo-deny
      - name: Add what the image lacks
        run: |
          rustup component add clippy rustfmt
          apt-get update -qq
          apt-get install -y -qq python3-venv
      - uses: Swatinem/rust-cache@v2
      # Firefox will not run as root in a home that another user owns, as the runner's is.
      - run: HOME=/root make test
