#!/bin/bash
# Runs a directory in shards with GNU parallel, then merges them. It exits as a single run would.
#
#   parallel.sh DATA SHARDS RESULTS [options for parallel, such as --sshloginfile hosts]
#
# With several hosts, each needs dacey on its PATH, and DATA and RESULTS on a shared file system.
set -euo pipefail

(($# >= 3)) || { echo "usage: $0 DATA SHARDS RESULTS [options for parallel]" >&2 && exit 2; }
mkdir -p -- "$3"
DACEY_DATA=$(realpath -- "$1")
DACEY_RESULTS=$(realpath -- "$3")
DACEY_SHARDS=$2
export DACEY_DATA DACEY_RESULTS DACEY_SHARDS
shift 3

# An old report must not stand in for a shard that dies.
rm -f -- "$DACEY_RESULTS"/shard-*.json "$DACEY_RESULTS"/report.{json,xml}

# A shard that fails is no reason to stop: merge tells a wrong verdict from a missing shard.
# shellcheck disable=SC2016 # the job's shell expands these, so that paths stay text
seq "$DACEY_SHARDS" | parallel --env DACEY_DATA --env DACEY_RESULTS --env DACEY_SHARDS "$@" \
    'dacey run "$DACEY_DATA" --threads 1 --shard {}/"$DACEY_SHARDS"' \
    '--json "$DACEY_RESULTS"/shard-{}.json >/dev/null' || true

dacey merge "$DACEY_RESULTS"/shard-*.json \
    --json "$DACEY_RESULTS/report.json" --junit "$DACEY_RESULTS/report.xml"
