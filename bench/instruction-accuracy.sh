#!/bin/bash
# Counts the rulings of `gate --metric instructions --threshold 0.5` on a program against itself,
# and against itself with 1% more work, while another process keeps one core busy.
#
#   instruction-accuracy.sh DACEY [GATES]
set -euo pipefail

DACEY=$(realpath "$1")
export DACEY
declare -ri gates=${2:-20}
scratch=$(mktemp -d)
while :; do :; done &
load=$!
trap 'rm -rf "$scratch"; kill "$load"' EXIT
cd "$scratch"

"$DACEY" gen maze --cases 50 --size 20 --seed 1 >cases.in
solve_times() {
    # shellcheck disable=SC2016 # the command's shell expands it
    printf '"$DACEY" solve -j 1 --solver queue'
    printf ' cases.in%.0s' $(seq "$1")
}

count_rulings() {
    local -r label=$1 candidate=$2
    local -ri started=$SECONDS
    for seed in $(seq "$gates"); do
        "$DACEY" gate cases.in --per-workload --metric instructions --threshold 0.5 --seed "$seed" \
            --base "$(solve_times 100)" --candidate "$candidate" >table || (($? == 1))
        awk 'NR == 2 { print $NF, $5 + 0 }' table
    done | awk -v label="$label" '
        { count[$1]++; if (NR == 1 || $2 < least) least = $2; if (NR == 1 || $2 > most) most = $2 }
        END { printf "| %s | %d | %d | %d | %+.2f%% to %+.2f%% |", label, count["pass"],
                  count["inconclusive"], count["regression"], least, most }'
    echo " $((SECONDS - started)) s |"
}

echo '| candidate | pass | inconclusive | regression | change | time for all |'
echo '|---|--:|--:|--:|--:|--:|'
count_rulings itself "$(solve_times 100)"
count_rulings '1% more work' "$(solve_times 101)"
