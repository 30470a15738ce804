#!/bin/bash
# Runs both cluster recipes for real: GNU parallel, and Slurm as one private node on the loopback
# address. It needs root, to start slurmd.
set -euo pipefail

recipes=$(realpath "$(dirname "$0")/../bench/cluster")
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

cd "$scratch"
dacey gen mixed --files 11 --out 'my data'
echo No >>'my data/07.ans'
dacey run 'my data' --json single.json >/dev/null || (($? == 1))

status=0
"$recipes/parallel.sh" 'my data' 4 'parallel results' >parallel.log || status=$?
((status == 1))
diff <(essence single.json) <(essence 'parallel results/report.json')

start_slurm
merge=$("$recipes/slurm.sh" 'my data' 3 'slurm results')
await is_queue_empty
scontrol show job "$merge" | grep 'ExitCode=1:0' >/dev/null
diff <(essence single.json) <(essence 'slurm results/report.json')
echo 'cluster: 2 passed, 0 failed'
