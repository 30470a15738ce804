#!/bin/bash
# Submits a job array with a shard for each task, and a merge that follows it. Prints the id of the
# merge job, whose exit code is that of a single run and whose summary goes to RESULTS/summary.txt.
#
#   slurm.sh DATA SHARDS RESULTS [options for sbatch, such as --cpus-per-task 8]
#
# Each node needs dacey on its PATH, and DATA and RESULTS on a shared file system.
set -euo pipefail

(($# >= 3)) || { echo "usage: $0 DATA SHARDS RESULTS [options for sbatch]" >&2 && exit 2; }
mkdir -p -- "$3"
DACEY_DATA=$(realpath -- "$1")
DACEY_SHARDS=$2
export DACEY_DATA DACEY_SHARDS
cd -- "$3"
shift 3

# An old report must not stand in for a shard that dies.
rm -f shard-*.json report.json report.xml

array=$(sbatch --parsable --job-name=dacey --array="1-$DACEY_SHARDS" --output=shard-%a.log "$@" <<'JOB'
#!/bin/sh
exec dacey run "$DACEY_DATA" --threads "${SLURM_CPUS_PER_TASK:-1}" --quiet \
    --shard "$SLURM_ARRAY_TASK_ID/$DACEY_SHARDS" --json "shard-$SLURM_ARRAY_TASK_ID.json"
JOB
)

# afterany, not afterok: merge tells a wrong verdict from a missing shard.
sbatch --parsable --job-name=dacey-merge --dependency="afterany:${array%%;*}" --output=summary.txt "$@" <<'JOB'
#!/bin/sh
exec dacey merge shard-*.json --json report.json --junit report.xml
JOB
