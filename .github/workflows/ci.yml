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
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      BASELINE: 87a498d897eacbcf3e7103f106f2f1ab7cbff963 # a release; move it to accept a slowdown
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: make -j"$(nproc)" setup all
      # For a pull request, HEAD is its merge into the target branch, which is the first parent.
      # The event's base.sha can be older than that.
      - shell: bash # which sets pipefail
        run: |
          if [ "$GITHUB_EVENT_NAME" = pull_request ]; then base='HEAD^1'; else base=$BASELINE; fi
          make perf-gate BASE="$base" | tee gate.log
          sed -n 's/^INCONCLUSIVE/::warning title=Speed gate::&/p' gate.log
