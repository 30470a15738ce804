#!/bin/bash
# Builds a revision in a scratch folder, and gates a program against it on solve and on run.
# The revision's own binary is the judge, so that a change cannot excuse itself by breaking `gate`.
# The flags here and the two configs must therefore be ones that the last release knows. --base-ref
# would not do, since it builds no Makefile.
#
#   perf-gate.sh DACEY REVISION
set -euo pipefail

here=$(realpath "$(dirname "$0")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

revision=$(git -C "$here" rev-parse --verify --end-of-options "$2^{commit}")
GIT_INDEX_FILE=$scratch/index git -C "$here/.." --work-tree="$scratch" read-tree --reset -u "$revision"
MAKEFLAGS='' make --silent -C "$scratch" -j"$(nproc)" BUILD=build build/dacey

# Both are fresh copies with names of one length, so that only their code differs.
export OLD=$scratch/old NEW=$scratch/new
cp "$scratch/build/dacey" "$OLD"
cp "$1" "$NEW"
judge=$scratch/build/dacey

# As programs, unlike two shell commands, they can be measured in a duet.
for program in "$OLD" "$NEW"; do
    # shellcheck disable=SC2016 # the script expands it
    printf '#!/bin/sh\nexec "${0%%-solve}" solve -j 1\n' >"$program-solve"
    chmod +x "$program-solve"
done

status=0
# shellcheck disable=SC2016 # the commands' shell expands these
{
    echo "dacey solve, against $2:"
    "$judge" gate -c "$here/gate-solve.yaml" --base-program "$OLD-solve" \
        --candidate-program "$NEW-solve" || status=$?
    printf '\ndacey run, against %s:\n' "$2"
    "$judge" gate -c "$here/gate-run.yaml" --per-workload --base 'exec "$OLD" run "$DACEY_WORKLOAD"' \
        --candidate 'exec "$NEW" run "$DACEY_WORKLOAD"' || status=$?
}
exit "$status"
