#!/bin/bash
# Prints the tables of docs/performance.md for directories of contest-size files. Every time is a
# whole process, and every ratio the median over pairs that ran back to back. It needs strace.
#
#   trees.sh DACEY
set -euo pipefail

floor_source=$(realpath "$(dirname "$0")/floor.c")
# shellcheck source=bench/timing.sh
. "$(dirname "$0")/timing.sh" "$1"
"${CC:-cc}" -O2 -D_GNU_SOURCE -pthread "$floor_source" -o floor

# make_tree FAMILY CASES FILES, in 20 directories. Checking it also warms the page cache.
make_tree() {
    rm -rf tree
    for part in {1..20}; do
        dacey gen "$1" --cases "$2" --files $(($3 / 20)) --seed "$part" --solver queue --out "tree/$part"
    done
    sync
    dacey run --quiet --answers require tree
}

# The microseconds of a two-thread run during which it has only one thread: starting, joining the
# listings, adding up and ending. The tracer stops the run only when a thread starts or ends.
serial_microseconds() {
    strace -f --seccomp-bpf -ttt -e trace=execve,clone,clone3,exit -o trace dacey run -j 2 tree >/dev/null
    awk 'NR > 1 && threads == 0 { total += $2 - last }
         { last = $2 }
         $3 ~ /^clone/ { threads++ }
         $3 ~ /^exit\(/ { threads-- }
         END { printf "%.0f\n", 1e6 * total }' trace
}

serial_share() {
    for _ in {1..15}; do echo "$(serial_microseconds) $(microseconds 'dacey run -j 1 tree')"; done |
        awk '{ print $1 / $2 }' | median '%f\n'
}

# Amdahl's law gives the speed-ups over one thread.
predictions() {
    serial_share |
        awk '{ printf " %.1f%% | %.0f | %.0f |\n", 100 * $1, 1 / ($1 + (1 - $1) / 16), 1 / ($1 + (1 - $1) / 64) }'
}

row() {
    make_tree "$@"
    printf '| %s, %d files of %d cases |' "$1" "$3" "$2"
    ratio ' %.2f |' 15 'dacey run -j 2 tree' './floor 2 tree'
    ratio ' %.1f |' 5 'dacey run -j 2 --solver queue tree' 'dacey run -j 2 tree'
    nanoseconds_per ' %.0f |' $(($2 * $3)) 'dacey run -j 2 tree'
    prepare='./floor evict tree' ratio ' %.2f |' 5 'dacey run -j 2 tree' './floor 32 tree'
    predictions
}

printf '\n| tree | run / reading | queue / auto | ns per case | cold: run / reading | serial share | predicted, 16 cores | 64 cores |\n'
echo '|---|--:|--:|--:|--:|--:|--:|--:|'
for family in mixed maze; do row "$family" 15 8000; done
for family in mixed maze braid critical; do row "$family" 100 3000; done

gzip -r tree
printf '\n| trees | measured |\n|---|--:|\n'
ratio '| the last tree as .gz: run -j 2 / gzip -dcr | %.2f |\n' 5 'dacey run -j 2 tree' 'gzip -dcr tree'
make_tree mixed 1 200000
printf '| peak MiB on 200,000 files and their answers | %d |\n' "$(peak_mib dacey run -j 2 tree)"
serial_share | awk '{ printf "| serial share on those 200,000 files | %.1f%% |\n", 100 * $1 }'
make_tree mixed 1 40
for _ in {1..15}; do echo "$(serial_microseconds)e-3"; done | median '| serial ms on 40 files, which any run pays | %.1f |\n'
