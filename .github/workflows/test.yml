name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup default stable && rustup update stable --no-self-update
      - run: cargo test --locked --no-fail-fast
      # The dev profile shares most of what the tests compiled.
      - run: pip install --requirement python/requirements-dev.txt .
        env:
          MATURIN_PEP517_ARGS: --profile dev
      - run: pytest -q
