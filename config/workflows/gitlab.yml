# Copy this to .gitlab-ci.yml, and set the five variables at the top.
# It gates each merge request against its target branch, and each push to the default branch against
# BASELINE.
variables:
  DACEY_REPOSITORY: https://example.com/dacey.git # where you got dacey
  DACEY_REVISION: main # better a tag or a whole commit hash, so that the judge stays the same
  SOLVER: solver.cpp # your source file or folder
  CASES: data # a case file, or a folder of them
  BASELINE: v1.0 # a tag or a commit of yours; move it to accept a slowdown

gate:
  image: debian:12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_DEPTH: "0"
    GIT_SUBMODULE_STRATEGY: recursive
  before_script:
    - apt-get update -qq
    - apt-get install -y -qq ca-certificates git make g++ # and your solver's compiler
    - |
      tools=$(mktemp -d)
      git init -q "$tools"
      git -C "$tools" fetch -q --depth 1 "$DACEY_REPOSITORY" "$DACEY_REVISION"
      git -C "$tools" checkout -q FETCH_HEAD
      make -s -C "$tools" -j"$(nproc)" setup install PREFIX="$tools/installed"
      export PATH="$tools/installed/bin:$PATH"
  script:
    # A pipeline for merged results has the first of these, and any other merge request the second.
    - target=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
    - dacey gate "$CASES" --candidate-program "$SOLVER" --base-ref "${target:-$BASELINE}"
      ${target:+--skip-broken-base} --markdown gate.md --junit gate.xml
    - if grep -q '^\*\*INCONCLUSIVE' gate.md; then exit 77; fi
  allow_failure:
    exit_codes: 77 # which GitLab shows as "passed with warnings"
  artifacts:
    when: always
    expose_as: Speed gate
    paths: [gate.md]
    reports:
      junit: gate.xml
