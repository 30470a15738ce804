#!/bin/bash
# Submits a job array with a shard for each task, and a merge that follows it. Prints the id of the
# merge job, whose exit code is that of a single run and whose summary goes to RESULTS/summary.txt.
#
#   slurm.sh DATA SHARDS RESULTS [options for sbatch, such as --cpus-per-task 8]
#
# Each node needs dacey on its PATH, and DATA and RESULTS on a shared file system.
set -euo pipefail
shopt -s nullglob

if (($# < 3)) || [[ ! $2 =~ ^[1-9][0-9]{0,5}$ ]]; then
    echo "usage: $0 DATA SHARDS RESULTS [options for sbatch]" >&2
    exit 2
fi
data=$(realpath -- "$1")
shards=$2
results=$(realpath --canonicalize-missing -- "$3")
shift 3
# The label tells this run's shards from older ones.
label=slurm-$(date -u +%Y%m%dT%H%M%S.%NZ)
program=$(realpath --no-symlinks -- "$(command -v dacey || echo dacey)")
mkdir -p -- "$results"
cd -- "$results"

# Only the merge is waited for, only the shards are an array, and the ids are always needed.
for_shards=()
for_merge=()
while (($# > 0)); do
    case $1 in
    -W | --wait) for_merge+=("$1") ;;
    -a | --array) for_shards+=("$1" "${2-}") && (($# > 1)) && shift ;;
    -a?* | --array=*) for_shards+=("$1") ;;
    -Q | --quiet) ;;
    *) for_shards+=("$1") && for_merge+=("$1") ;;
    esac
    shift
done

# A job's script holds all that it needs, since --export may give it no environment.
job_script() {
    echo '#!/bin/bash'
    printf 'data=%q shards=%q label=%q\n' "$data" "$shards" "$label"
    # shellcheck disable=SC2016 # the job expands it
    printf 'PATH=$PATH:%q\n' "${program%/*}"
    printf 'cd %q || exit 3\n' "$results"
    cat
}

# With --wait in a form that is not known here, sbatch prints an id and fails if a shard does.
status=0
array=$(job_script <<'JOB' |
exec dacey run "$data" --threads "${SLURM_CPUS_PER_TASK:-1}" --quiet --label "$label" \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" --json "shard-$SLURM_ARRAY_TASK_ID.json"
JOB
    env -u SBATCH_WAIT sbatch --parsable --job-name=dacey --array="1-$shards" \
        --output=shard-%a.log "${for_shards[@]}") || status=$?

# Nothing was submitted, as after an error or with --test-only, so the old results stay.
if [[ ! $array =~ ^([0-9]+)(;(.*))?$ ]]; then
    [[ -z $array ]] || echo "$array"
    exit "$status"
fi
array_id=${BASH_REMATCH[1]}
same_cluster=(${BASH_REMATCH[3]:+"--clusters=${BASH_REMATCH[3]}"})

# A shard may be done already, so each replaces its own old report, and the merge skips the rest.
rm -f summary.txt report.json report.xml
for file in shard-*.json shard-*.log; do
    [[ $file =~ ^shard-([1-9][0-9]*)\. ]] && ((BASH_REMATCH[1] > shards)) && rm -f -- "$file"
done

# The last of an option counts. So the user's --dependency holds up the shards alone, and of several
# --clusters the merge goes to the one that took them. It is afterany here, not afterok: merge tells
# a wrong verdict from a missing shard.
status=0
merge=$(job_script <<'JOB' |
mapfile -t reports < <(grep -lsF "\"$label\"" shard-*.json)
((${#reports[@]} > 0)) || { echo 'no shard left a report; see shard-*.log' >&2 && exit 3; }
exec dacey merge "${reports[@]}" --json report.json --junit report.xml
JOB
    env -u SBATCH_ARRAY_INX sbatch --parsable --job-name=dacey-merge "${for_merge[@]}" \
        "${same_cluster[@]}" --dependency="afterany:$array_id" --chdir="$results" \
        --output=summary.txt) || status=$?

if [[ -n $merge ]]; then
    echo "$merge"
else
    echo "$0: the merge could not be submitted, so the shards are cancelled" >&2
    scancel "${same_cluster[@]}" "$array_id"
fi
exit "$status"
