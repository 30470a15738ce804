#!/bin/bash
# Counts the rulings of compare and trend, with their defaults, on stored times from this machine.
#
#   stored-accuracy.sh DACEY [REPORTS [NEIGHBOURS]]
#
# It records that many bench reports of one program, and in turn with them as many of a program that
# does a third more work. Each neighbour is a process that is busy and idle in bursts. The programs
# link with the libdacey.a beside DACEY. If $KEEP names a folder, the reports are added to it, and
# all that it holds are counted; with COUNT=no they are only recorded.
set -euo pipefail

dacey=$(realpath "$1")
source=$(realpath "$(dirname "$0")/..")
declare -ri reports=${2:-40} neighbours=${3:-0} earlier=9
scratch=$(mktemp -d)
kept=$(realpath -m "${KEEP:-$scratch}")
load=()
trap 'rm -rf "$scratch"; ((${#load[@]} == 0)) || kill "${load[@]}"' EXIT
cd "$scratch"

burst() {
    local -i now end
    while :; do
        now=${EPOCHREALTIME/[.,]/} end="now + 1000 * (RANDOM % 400)"
        while ((now < end)); do now=${EPOCHREALTIME/[.,]/}; done
        sleep "0.$((RANDOM % 4))$((RANDOM % 10))"
    done
}

record() {
    "$dacey" gen maze --cases 30 --size 20 --seed 1 >cases.in
    for build in same:600 slower:800; do
        "${CC:-cc}" -O2 -DREPEATS="${build#*:}" -I"$source/include" "$source/bench/stored-program.c" \
            "$(dirname "$dacey")/libdacey.a" -pthread -o "${build%:*}"
    done
    for _ in $(seq "$neighbours"); do
        burst 2>/dev/null & # bash may complain as it is killed
        load+=($!)
    done
    for _ in $(seq "$reports"); do
        for build in same slower; do
            ln -sf "$build" program
            "$dacey" bench cases.in --command ./program --quiet --json "$kept/$build/$(date +%s%N).json"
        done
    done
    ((${#load[@]} == 0)) || kill "${load[@]}"
    load=()
}

# Prints the first word of the command's last line.
ruling() {
    "$dacey" "$@" >table 2>warnings || (($? == 1))
    sed -n '$s/:.*//p' table
}

# Each report of the first program against each other one of the build.
compare_all() {
    for old in "$kept"/same/*; do
        for new in "$kept/$1"/*; do
            [[ $old == "$new" ]] || ruling compare "$old" "$new"
        done
    done
}

# Each history that starts with the first report, and ends with the next three of the build.
trend_all() {
    local -ra old=("$kept"/same/*) new=("$kept/$1"/*)
    for ((count = earlier; count + 3 <= ${#new[@]}; count++)); do
        ruling trend "${old[@]:0:count}" "${new[@]:count:3}"
    done
}

count_rulings() {
    awk -v label="$1" '
        { count[$1]++ }
        END { if (NR) printf "| %s | %d | %.1f%% | %.1f%% | %.1f%% |\n", label, NR, 100 * count["PASSED"] / NR,
                  100 * count["INCONCLUSIVE"] / NR, 100 * count["FAILED"] / NR }'
}

((reports == 0)) || record
[[ ${COUNT:-} != no ]] || exit 0
echo '| | rulings | pass | inconclusive | fail |'
echo '|---|--:|--:|--:|--:|'
for command in compare trend; do
    "${command}_all" same | count_rulings "$command, no change"
    "${command}_all" slower | count_rulings "$command, a third more work"
done
