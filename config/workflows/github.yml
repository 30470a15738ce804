# Copy this to .github/workflows/speed.yml, and set the five values under `env`.
# It gates each pull request against its target branch, and each push to main against BASELINE.
name: Speed

on:
  pull_request:
  push:
    branches: [main]

env:
  DACEY_REPOSITORY: https://example.com/dacey.git # where you got dacey
  DACEY_REVISION: main # better a tag or a whole commit hash, so that the judge stays the same
  SOLVER: solver.cpp # your source file or folder
  CASES: data # a case file, or a folder of them
  BASELINE: v1.0 # a tag or a commit of yours; move it to accept a slowdown

permissions:
  contents: read

defaults:
  run:
    shell: bash # which sets pipefail

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          submodules: recursive
      - name: Install dacey
        run: |
          tools=$(mktemp -d -p "$RUNNER_TEMP")
          git init -q "$tools"
          git -C "$tools" fetch -q --depth 1 "$DACEY_REPOSITORY" "$DACEY_REVISION"
          git -C "$tools" checkout -q FETCH_HEAD
          make -s -C "$tools" -j"$(nproc)" setup install PREFIX="$tools/installed"
          echo "$tools/installed/bin" >>"$GITHUB_PATH"
      # For a pull request, HEAD is its merge into the target branch, which is the first parent.
      - name: Gate
        run: |
          base=(--base-ref "$BASELINE")
          if [ "$GITHUB_EVENT_NAME" = pull_request ]; then base=(--base-ref 'HEAD^1' --skip-broken-base); fi
          dacey gate "$CASES" --candidate-program "$SOLVER" "${base[@]}" --markdown - |
            tee -a "$GITHUB_STEP_SUMMARY"
          if grep -q '^\*\*INCONCLUSIVE' "$GITHUB_STEP_SUMMARY"; then
            echo "::warning::The speed gate was inconclusive. The job's summary says why."
          fi
