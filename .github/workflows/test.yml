name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # The pinned hashes are among these tests, so they also show that every system gives one result.
  rust:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked
        env:
          FULL_SWEEP: 1

  python:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: tests/run python/tests
        env:
          BROWSERS: chromium firefox # The runner has both.
      - run: source target/venv/bin/activate && tests/determinism/run python

  # The `rust-version` of Cargo.toml.
  oldest-rust:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.90 --profile minimal && rustup default 1.90
      - uses: Swatinem/rust-cache@v2
      - run: cargo check --locked --workspace
      - run: cargo test --locked

  # The `requires-python` of pyproject.toml. The pinned tools need a later one, so pip chooses their versions.
  oldest-python:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: pip install . moviepy mypy pandas pytest
      - run: pytest --ignore python/tests/browser --ignore python/tests/test_ray.py
      - run: tests/determinism/run python

  lints:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - run: cargo fmt --all --check
      - run: cargo clippy --locked --workspace --all-targets --all-features -- -D warnings

  determinism:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: sudo apt-get update && sudo apt-get install -y qemu-user gcc-12-aarch64-linux-gnu libc6-dev-arm64-cross
      - run: rustup target add aarch64-unknown-linux-gnu wasm32-unknown-unknown
      - run: tests/determinism/run debug release sse2 v3 aarch64 wasm32

  faults:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: cargo install --locked cargo-fuzz@0.13.2
      - run: fuzz/run 30
      - run: cargo run --profile checked --example soak -- 20000

  install:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: tests/install
