#!/bin/bash
# Counts trend's rulings, with its defaults, on 12 builds that each do 2% more work than the last,
# and on 12 runs of one build. The machine is "quiet", or "busy" with another process on one core.
# It links with the libdacey.a beside DACEY, and keeps the reports in $KEEP if that is set.
#
#   trend-accuracy.sh DACEY [SERIES [MACHINE...]]
set -euo pipefail

dacey=$(realpath "$1")
source=$(realpath "$(dirname "$0")/..")
declare -ri series=${2:-10} builds=12
declare -a machines=("${@:3}")
((${#machines[@]})) || machines=(quiet busy)
scratch=$(mktemp -d)
reports=$(realpath -m "${KEEP:-$scratch}")
load=
trap 'rm -rf "$scratch"; [[ -z $load ]] || kill "$load"' EXIT
cd "$scratch"

"$dacey" gen maze --cases 30 --size 20 --seed 1 >cases.in
for build in $(seq "$builds"); do
    repeats=$(awk -v build="$build" 'BEGIN { printf "%.0f", 200 * 1.02 ^ (build - 1) }')
    "${CC:-cc}" -O2 -DREPEATS="$repeats" -I"$source/include" "$source/bench/trend-program.c" \
        "$(dirname "$dacey")/libdacey.a" -pthread -o "build-$build"
done

# Prints trend's result and the change that it saw. The Kth report is of build 1 + (K - 1) * STRIDE.
rule_on_series() {
    local -r folder=$(mktemp -d "$reports/$1-XXXXXX")
    local -ri stride=$2
    for report in $(seq "$builds"); do
        ln -sf "build-$((1 + (report - 1) * stride))" program
        "$dacey" bench cases.in --command ./program --quiet --label "$report" \
            --json "$folder/$report.json"
    done
    "$dacey" trend "$folder" >table || (($? == 1))
    awk 'NR == 2 { print $NF, $5 + 0 }' table
}

count_rulings() {
    local -r label=$1 name=$2 stride=$3
    for _ in $(seq "$series"); do rule_on_series "$name" "$stride"; done >rulings
    sort -k 2g rulings | awk -v label="$label" '
        { count[$1]++; change[NR] = $2 }
        END { printf "| %s | %d | %d | %+.1f%% to %+.1f%% |\n", label, count["ok"],
                  count["regression"], change[1], change[NR] }'
}

mkdir -p "$reports"
echo '| series | pass | fail | change seen |'
echo '|---|--:|--:|--:|'
for machine in "${machines[@]}"; do
    if [[ $machine == busy ]]; then
        while :; do :; done &
        load=$!
    fi
    count_rulings "12 runs of one build, $machine" "same-$machine" 0
    count_rulings "12 builds at +2% each, $machine" "slower-$machine" 1
    [[ -z $load ]] || kill "$load"
    load=
done
