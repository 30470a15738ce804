#!/bin/bash
# Runs both cluster recipes for real: GNU parallel, and Slurm as one private node on the loopback
# address. It needs root, to start slurmd.
set -euo pipefail

recipes=$(realpath "$(dirname "$0")/../cluster")
PATH=$(realpath "$(dirname "$1")"):$PATH:/usr/sbin
scratch=$(mktemp -d)
daemons=()

clean_up() {
    local -ri status=$?
    ((status == 0)) || tail -n 20 "$scratch"/*.log >&2 || true
    for pid in "${daemons[@]}"; do
        kill "$pid" || true
        wait "$pid" || true
    done
    rm -rf "$scratch"
}
trap clean_up EXIT
trap 'exit 130' INT TERM

await() {
    for _ in $(seq 240); do
        "$@" && return
        sleep 0.5
    done
    echo "gave up waiting for: $*" >&2
    return 1
}

# A report without what may differ from run to run.
essence() {
    grep -v '"context"\|^  "timing"' "$1" | sed 's/_ns": [0-9]*//g'
}

start_slurm() {
    local -r host=$(hostname -s) port=$((20000 + RANDOM % 10000))
    mkdir state spool
    mungekey --create --keyfile=munge.key
    munged --foreground --force --key-file="$scratch/munge.key" --socket="$scratch/munge.socket" \
        --pid-file="$scratch/munge.pid" --seed-file="$scratch/munge.seed" >munge.log 2>&1 &
    daemons=("$!")
    export SLURM_CONF=$scratch/slurm.conf
    cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$scratch/munge.socket
SlurmUser=root
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
MailProg=/bin/true
MaxArraySize=10
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=$host NodeAddr=127.0.0.1 CPUs=$(nproc)
PartitionName=all Nodes=$host Default=YES State=UP
CONF
    await test -S munge.socket
    slurmctld -D >slurmctld.log 2>&1 &
    daemons=("$!" "${daemons[@]}")
    slurmd -D >slurmd.log 2>&1 &
    daemons=("$!" "${daemons[@]}")
    await is_node_idle
}

is_node_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }
is_queue_empty() { [[ -z $(squeue --noheader) ]]; }

passed=0

# The command must exit with the code given. What it prints goes to last.log.
exits() {
    local status=0
    "${@:2}" >last.log 2>&1 || status=$?
    ((status == $1)) || { echo "exit $status, not $1: ${*:2}" >&2 && return 1; }
}

# Each check starts from a copy of the results of a run that passed.
check() {
    rm -rf "$results"
    cp -a "$1" "$results"
    echo "cluster: ${*:2}"
    "${@:2}"
    passed=$((passed + 1))
}

is_like_single_run() { diff <(essence single.json) <(essence "$results/report.json"); }
has_no_reports() { [[ ! -e $results/report.json && ! -e $results/report.xml ]]; }

# Puts a dacey on the PATH whose shards die if they match the pattern.
with_dying_shards() {
    DYING=$1 PATH=$scratch/dying:$PATH "${@:2}"
}

in_parallel() { "$recipes/parallel.sh" "$data" 3 "$results" "$@"; }
in_slurm() { "$recipes/slurm.sh" "$data" 3 "$results" "$@"; }

parallel_matches_a_single_run() {
    exits 1 in_parallel
    is_like_single_run
    [[ ! -e $results/shard-4.json ]]
}

parallel_takes_no_old_shard_for_a_dead_one() {
    with_dying_shards "$1" exits 3 "$recipes/parallel.sh" good 4 "$results"
    has_no_reports
}

parallel_keeps_the_results_when_nothing_runs() {
    exits "$1" in_parallel "${@:2}"
    diff -r parallel-passed "$results"
}

parallel_resumes() {
    with_dying_shards 2/3 exits 3 in_parallel --joblog jobs
    cp "$results/shard-1.json" first.json
    # Without its line in the log, shard 2 counts as never started.
    sed -i '/^2\t/d' jobs
    exits 1 in_parallel --joblog jobs --resume
    cmp first.json "$results/shard-1.json"
    is_like_single_run
    exits 1 in_parallel --joblog jobs --resume
    is_like_single_run
    exits 3 "$recipes/parallel.sh" good 3 "$results" --joblog jobs --resume
}

# The merge, whose id was printed, must end with the code given.
merge_exits() {
    await is_queue_empty
    scontrol show job "$(cat last.log)" | grep "ExitCode=$1:0" >/dev/null
}

slurm_matches_a_single_run() {
    exits 0 in_slurm "$@"
    merge_exits 1
    is_like_single_run
    grep -q FAILED "$results/summary.txt"
    [[ ! -e $results/shard-4.json ]]
}

slurm_waits() {
    exits 1 in_slurm "$@"
    is_like_single_run
}

slurm_follows_a_dependency() {
    local -r first=$(sbatch --parsable --hold --output=/dev/null --wrap true)
    exits 0 in_slurm --dependency="afterok:$first"
    scontrol show job "$(cat last.log)" | grep 'Dependency=afterany:' >/dev/null
    squeue --noheader --name=dacey --format=%E | grep "afterok:$first" >/dev/null
    scontrol release "$first"
    merge_exits 1
}

slurm_leaves_no_old_pass_when_cancelled() {
    exits 0 in_slurm --hold
    scancel --name=dacey-merge
    scancel --name=dacey
    await is_queue_empty
    has_no_reports
    [[ ! -e $results/summary.txt ]]
}

slurm_takes_no_old_shard_for_a_dead_one() {
    with_dying_shards "$1" exits 0 "$recipes/slurm.sh" good 4 "$results"
    merge_exits 3
    has_no_reports
    exits 1 grep PASSED "$results/summary.txt"
}

slurm_keeps_the_results_when_nothing_runs() {
    exits "$1" "$recipes/slurm.sh" "$data" "$2" "$results" "${@:3}"
    is_queue_empty
    diff -r slurm-passed "$results"
}

cd "$scratch"
export PARALLEL_HOME=$scratch
data="my 'data' \$HOME"
results='my "results"'
dacey gen mixed --files 11 --solver reference --out good
cp -r good "$data"
echo No >>"$data/07.ans"
exits 1 dacey run "$data" --json single.json
mkdir dying
cat >dying/dacey <<SCRIPT
#!/bin/bash
[[ \$* == *--shard\\ \$DYING\\ * ]] && exit 9
exec $(printf %q "$(command -v dacey)") "\$@"
SCRIPT
chmod +x dying/dacey

exits 0 "$recipes/parallel.sh" good 4 parallel-passed
check parallel-passed parallel_matches_a_single_run
check parallel-passed parallel_takes_no_old_shard_for_a_dead_one 2/4
check parallel-passed parallel_takes_no_old_shard_for_a_dead_one '?/4'
check parallel-passed parallel_keeps_the_results_when_nothing_runs 0 --dry-run
check parallel-passed parallel_keeps_the_results_when_nothing_runs 3 --no-such-option
check parallel-passed parallel_resumes

start_slurm
exits 0 "$recipes/slurm.sh" good 4 slurm-passed --wait
grep -q PASSED slurm-passed/summary.txt
check slurm-passed slurm_matches_a_single_run
check slurm-passed slurm_matches_a_single_run --export=NONE --chdir "$scratch" -Q --array 1-3%2
check slurm-passed slurm_waits --wait
check slurm-passed slurm_waits -OW
check slurm-passed slurm_follows_a_dependency
check slurm-passed slurm_leaves_no_old_pass_when_cancelled
check slurm-passed slurm_takes_no_old_shard_for_a_dead_one 2/4
check slurm-passed slurm_takes_no_old_shard_for_a_dead_one '?/4'
check slurm-passed slurm_keeps_the_results_when_nothing_runs 1 10
check slurm-passed slurm_keeps_the_results_when_nothing_runs 0 3 --test-only
check slurm-passed slurm_keeps_the_results_when_nothing_runs 2 three
echo "cluster: $passed passed, 0 failed"
