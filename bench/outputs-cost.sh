#!/bin/bash
# Shows what the check and the writing of outputs add to a run, where paths are 200 folders deep.
# Each figure is the median, over 9 pairs run back to back, of the time with the flag to that without.
#
#   outputs-cost.sh DACEY
set -euo pipefail

dacey=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
deep=$(printf 'x/%.0s' {1..200})

microseconds() {
    local -ri start=${EPOCHREALTIME//[.,]/}
    "$dacey" run --quiet "$@"
    echo $((${EPOCHREALTIME//[.,]/} - start))
}

# Takes a title, the flags that both runs have, and those of the second. A @ is the round's number.
compare() {
    local -a common more
    for round in {1..9}; do
        read -ra common <<<"${2//@/$round}"
        read -ra more <<<"${3//@/$round}"
        echo "$(microseconds "${common[@]}") $(microseconds "${common[@]}" "${more[@]}")"
    done | awk '{ print $2 / $1 }' | sort -g | awk -v title="$1" 'NR == 5 { printf "%5.2f  %s\n", $1, title }'
}

"$dacey" gen open --cases 1 --size 2 --files 100 --out seed
mkdir tree
for folder in {1..600}; do cp -rl seed "tree/$folder"; done
"$dacey" run --quiet tree --verdicts "old/$deep"
"$dacey" gen mixed --files 200 --out seed-200
for round in {1..9}; do
    mkdir -p "deep-$round/$deep" "shallow-$round"
    ln seed-200/*.in "deep-$round/$deep"
    ln seed-200/*.in "shallow-$round"
done
sync

compare '--verdicts on 1/1000 of 60,000 files, into a new folder' 'tree --shard 1/1000' "--verdicts new-@/$deep"
compare '--verdicts on 1/1000 of 60,000 files, over all their old ones' 'tree --shard 1/1000' "--verdicts old/$deep"
compare '--write-answers for 200 files at depth 200' deep-@ --write-answers
compare '--write-answers for 200 files at depth 1' shallow-@ --write-answers
