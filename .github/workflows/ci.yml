name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12 # clang-format and clang-tidy change from version to version
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  perf-gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: make -j"$(nproc)" setup all
      - run: make perf-gate
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
