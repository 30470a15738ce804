#!/bin/bash
# Times judge on many small files against xargs, which only runs the same program on them and checks
# nothing. The two take turns, and each line gives the median of judge's time over the other's.
#
#   judge-speed.sh DACEY [FILES] [ROUNDS]
set -euo pipefail

source=$(realpath "$(dirname "$0")/..")
dacey=$(realpath "$1")
declare -ri files=${2:-1000} rounds=${3:-9}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# xargs cannot redirect stdin without a shell, so the program also takes a file as its argument.
cat >redirect.c <<'END'
#include <stdio.h>
#include <stdlib.h>
__attribute__((constructor)) static void redirect(int argc, char **argv) {
    if (argc > 1 && !freopen(argv[1], "r", stdin)) abort();
}
END
"${CC:-cc}" -O2 "$source/tests/fixtures/solutions/solution.c" redirect.c -o right
"$dacey" gen mixed --cases 15 --files "$files" --out data >/dev/null
find data -name '*.in' >list

judge() { "$dacey" judge --quiet data --command ./right "$@"; }
with_answers() { judge; }
without_answers() { judge --answers ignore; }
# shellcheck disable=SC2016 # the inner shell expands it
xargs_with_shell() { xargs -P "$(nproc)" -n 1 sh -c 'exec ./right <"$0"' <list >/dev/null; }
xargs_alone() { xargs -P "$(nproc)" -n 1 ./right <list >/dev/null; }

nanoseconds() {
    local -r started=$(date +%s%N)
    "$1"
    echo $(($(date +%s%N) - started))
}

compare() {
    for _ in $(seq "$rounds"); do
        echo "$(nanoseconds "$1") $(nanoseconds "$2")"
    done | awk '{ print $1 / $2, $1 / 1e6, $2 / 1e6 }' | sort -g | awk -v name="$1 / $2" '
        { row[NR] = sprintf("%.2f (%.0f ms / %.0f ms)", $1, $2, $3) }
        END { print name ": " row[int((NR + 1) / 2)] }'
}

compare with_answers xargs_with_shell
compare with_answers xargs_alone
compare without_answers xargs_alone
