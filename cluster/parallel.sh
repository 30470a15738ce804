#!/bin/bash
# Runs a directory in shards with GNU parallel, then merges them. It exits as a single run would.
#
#   parallel.sh DATA SHARDS RESULTS [options for parallel, such as --sshloginfile hosts]
#
# With several hosts, each needs dacey on its PATH, and DATA and RESULTS on a shared file system.
set -euo pipefail
shopt -s nullglob

if (($# < 3)) || [[ ! $2 =~ ^[1-9][0-9]{0,5}$ ]]; then
    echo "usage: $0 DATA SHARDS RESULTS [options for parallel]" >&2
    exit 2
fi
DACEY_DATA=$(realpath -- "$1")
DACEY_SHARDS=$2
DACEY_RESULTS=$(realpath --canonicalize-missing -- "$3")
shift 3

is_dry=false
is_resumed=false
read -ra defaults <<<"${PARALLEL:-}"
for option in "${defaults[@]}" "$@"; do
    case $option in
    --dr*) is_dry=true ;;
    --resum* | --retry-f* | --retryf*) is_resumed=true ;;
    esac
done

# The label tells this run's shards from older ones. A resumed run of the same work keeps its label.
label_file=$DACEY_RESULTS/label.txt
old_label=$(cat -- "$label_file" 2>/dev/null || true)
work=$(echo "$DACEY_SHARDS $DACEY_DATA" | cksum | cut -d ' ' -f 1)
DACEY_LABEL=parallel-$work-$(date -u +%Y%m%dT%H%M%S.%NZ)
if $is_resumed && [[ $old_label == "parallel-$work-"* ]]; then DACEY_LABEL=$old_label; fi
export DACEY_DATA DACEY_SHARDS DACEY_RESULTS DACEY_LABEL

# The jobs remove the old results, so those last until work has really begun.
run_shards() {
    # shellcheck disable=SC2016 # the job's shell expands these, so that paths stay text
    seq "$DACEY_SHARDS" |
        parallel --env DACEY_DATA --env DACEY_SHARDS --env DACEY_RESULTS --env DACEY_LABEL "$@" \
            'rm -f "$DACEY_RESULTS"/report.json "$DACEY_RESULTS"/report.xml;' \
            'dacey run "$DACEY_DATA" --threads 1 --shard {}/"$DACEY_SHARDS" --label "$DACEY_LABEL"' \
            '--json "$DACEY_RESULTS"/shard-{}.json >/dev/null'
}

if $is_dry; then
    run_shards "$@"
    exit
fi

mkdir -p -- "$DACEY_RESULTS"
echo "$DACEY_LABEL" >"$label_file"
status=0
run_shards "$@" || status=$?

fresh=()
stale=()
for report in "$DACEY_RESULTS"/shard-*.json; do
    if grep -qF -- "\"$DACEY_LABEL\"" "$report"; then fresh+=("$report"); else stale+=("$report"); fi
done

# parallel exits with the number of jobs that failed, or with 255 after an error of its own.
if ((${#fresh[@]} == 0 && (status == 0 || status == 255))); then
    echo "$old_label" >"$label_file"
    echo "$0: parallel ran no shard, so the results are still those of the last run" >&2
    exit 3
fi

# A shard that fails is no reason to stop: merge tells a wrong verdict from a missing shard.
rm -f -- "${stale[@]}" "$DACEY_RESULTS"/report.{json,xml}
((${#fresh[@]} > 0)) || { echo "$0: no shard left a report" >&2 && exit 3; }
dacey merge "${fresh[@]}" --json "$DACEY_RESULTS/report.json" --junit "$DACEY_RESULTS/report.xml"
