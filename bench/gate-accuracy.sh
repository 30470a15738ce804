#!/bin/bash
# Counts gate's rulings on a program against itself, and against itself with 15% more work; first
# on a quiet machine, then while another process keeps one core busy.
#
#   gate-accuracy.sh DACEY [RUNS_AGAINST_ITSELF [RUNS_WITH_SLOWDOWN]]
set -euo pipefail

DACEY=$(realpath "$1")
export DACEY
declare -ri same_runs=${2:-50} slow_runs=${3:-20}
scratch=$(mktemp -d)
load=
trap 'rm -rf "$scratch"; [[ -z $load ]] || kill "$load"' EXIT
cd "$scratch"

# Solving one file 20 times takes about 30 ms, and 23 times is 15% more of the same work.
"$DACEY" gen maze --cases 500 --size 20 --seed 1 >cases.in
solve_times() {
    # shellcheck disable=SC2016 # the command's shell expands it
    printf 'exec "$DACEY" solve -j 1 --solver queue'
    printf ' cases.in%.0s' $(seq "$1")
}

count_rulings() {
    local -r label=$1 candidate=$2
    local -ri runs=$3 started=$SECONDS
    for seed in $(seq "$runs"); do
        "$DACEY" gate cases.in --per-workload --seed "$seed" --base "$(solve_times 20)" \
            --candidate "$candidate" >table || (($? == 1))
        awk 'NR == 2 { print $NF, $2, $6 + 0 }' table
    done >rulings
    awk -v label="$label" -v seconds=$((SECONDS - started)) '
        { count[$1]++; base += $2; change += $3 }
        END { printf "| %s | %d | %d | %d | %.0f ms | %+.1f%% | %.1f s |\n", label, count["pass"],
                  count["inconclusive"], count["regression"], base / NR, change / NR, seconds / NR }' rulings
}

echo '| candidate | pass | inconclusive | regression | base | mean change | time per gate |'
echo '|---|--:|--:|--:|--:|--:|--:|'
for machine in quiet 'one core busy'; do
    if [[ $machine != quiet ]]; then
        while :; do :; done &
        load=$!
    fi
    count_rulings "itself, $machine" "$(solve_times 20)" "$same_runs"
    count_rulings "15% more work, $machine" "$(solve_times 23)" "$slow_runs"
done
