#!/bin/bash
# Benchmarks one program several times, the second half of them while another process keeps one core
# busy. It compares every report with every other, and prints how large the changes are. All of them
# are noise, so compare's default threshold must lie above them.
#
#   compare-noise.sh DACEY [REPORTS]
set -euo pipefail

dacey=$(realpath "$1")
declare -ri reports=${2:-8}
scratch=$(mktemp -d)
load=
trap 'rm -rf "$scratch"; [[ -z $load ]] || kill "$load"' EXIT
cd "$scratch"

for report in $(seq "$reports"); do
    if ((report == reports / 2 + 1)); then
        while :; do :; done &
        load=$!
    fi
    "$dacey" bench --quiet --seed "$report" --json "$report.json"
done
for old in *.json; do
    for new in *.json; do
        [[ $old == "$new" ]] || "$dacey" compare --threshold 1000 "$old" "$new"
    done
done | awk '$NF == "ok" { print $(NF - 1) + 0 }' | sort -g | awk '
    { change[NR] = $1 }
    END { printf "%d changes: p90 %+.1f%%, p99 %+.1f%%, largest %+.1f%%\n", NR, change[int(NR * 0.9)],
              change[int(NR * 0.99)], change[NR] }'
