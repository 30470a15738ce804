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
          fetch-depth: 2
      - run: make -j"$(nproc)" setup all
      # HEAD is the pull request merged into its base branch, so the first parent differs from it
      # by the pull request alone. The event's base.sha can be older than that.
      - run: make perf-gate BASE=HEAD^1
