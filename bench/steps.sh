#!/bin/bash
# Prints the tables of docs/performance.md for the steps around a run, for routes, and for small
# changes to an input that must not make it much slower. Every time is a whole process on a warm page
# cache, and every ratio the median over pairs that ran back to back.
#
#   steps.sh DACEY [bulk] [routes] [rooms] [layouts]
set -euo pipefail

# shellcheck source=bench/timing.sh
. "$(dirname "$0")/timing.sh" "$1"
shift

# step TITLE COMMAND
step() {
    printf '| %s |' "$1"
    nanoseconds_per ' %.0f |' 1000000 "$2"
    ratio ' %.1f |\n' 7 "$2" 'dacey run tree'
}

bulk() {
    dacey gen critical --files 1000 --solver queue --out tree
    dacey run --quiet --answers require tree
    printf '\n| 1,000 files of 100 forests | ms | times a run |\n|---|--:|--:|\n'
    for family in mixed critical maze; do
        prepare='rm -rf out' step "gen $family --out" "dacey gen $family --files 1000 --out out"
    done
    step 'gen critical, as many to stdout' 'dacey gen critical --cases 100000'
    step validate 'dacey validate tree'
    step run 'dacey run tree'
    prepare='rm -rf out' step 'run --verdicts, into a new folder' 'dacey run tree --verdicts out'
    dacey run --quiet tree --verdicts out
    step 'run --verdicts, where all are right' 'dacey run tree --verdicts out'
}

routes() {
    printf '\n| forests, 1 thread | ms with routes | times the verdicts |\n|---|--:|--:|\n'
    for row in 'mixed 20 50000' 'critical 20 50000' 'maze 20 50000' 'open 1000 20' 'maze 1000 20'; do
        read -r family size cases <<<"$row"
        dacey gen "$family" --size "$size" --cases "$cases" >many.in
        printf '| %d %s of side %d |' "$cases" "$family" "$size"
        nanoseconds_per ' %.0f |' 1000000 'dacey solve -j 1 --routes many.in'
        ratio ' %.1f |\n' 5 'dacey solve -j 1 --routes many.in' 'dacey solve -j 1 many.in'
    done
}

# One path that winds from S to H. In each of the given walls, three free cells make a room.
corridor() {
    awk -v side=8192 -v walls=" $* " 'BEGIN {
        for (free = "."; length(free) < side; ) free = free free
        wall = free; gsub(/\./, "*", wall)
        print 1; print side
        for (row = 0; row < side; row++) {
            line = row % 2 ? wall : free
            if (row % 4 == 1) line = substr(line, 2) "."
            if (row % 4 == 3 && row < side - 1) line = "." substr(line, 2)
            if (index(walls, " " row " ")) line = "***..." substr(line, 7)
            if (row == 0 || row == side - 2) line = (row ? "H" : "S") substr(line, 2)
            print line
        }
    }'
}

rooms() {
    corridor >plain.in
    printf '\n| a corridor of side 8192 with a room | times without, 2 threads |\n|---|--:|\n'
    for row in 'beside S:1' 'in the middle:4097' 'beside H:8189' 'at both ends:1 8189'; do
        corridor "${row#*:}" >room.in
        ratio "| ${row%:*} | %.2f |\n" 7 'dacey solve -j 2 room.in' 'dacey solve -j 2 plain.in'
    done
}

# A file that was written in small pieces is slower to read, so all are written alike.
save() {
    dd of="$1" bs=1M iflag=fullblock status=none
}

# layout TITLE FILTER...
layout() {
    printf '| %s |' "$1"
    for size in 20 1000; do
        "${@:2}" <"$size.in" | save saved.in
        cmp <(dacey solve "$size.in") <(dacey solve saved.in)
        ratio ' %.1f |' 7 'dacey solve -j 1 saved.in' "dacey solve -j 1 $size.in"
    done
    echo
}

layouts() {
    dacey gen open --size 20 --cases 50000 | save 20.in
    dacey gen open --size 1000 --cases 20 | save 1000.in
    printf '\n| open forests saved with | side 20: times the plain file | side 1000 |\n|---|--:|--:|\n'
    layout 'CR line ends' tr '\n' '\r'
    layout 'a blank after each line' sed 's/$/ /'
    layout 'blanks after some rows' sed 's/\*$/*  /'
    layout 'an indent' sed 's/^/    /'
    layout 'a blank line after each line' sed G
    layout 'small letters' tr SH sh
    layout 'spaces between cells' sed 's/[.*SH]/& /g'
    layout UTF-16 iconv -f UTF-8 -t UTF-16
}

(($# > 0)) || set -- bulk routes rooms layouts
for table; do
    case $table in
    bulk) bulk ;;
    routes) routes ;;
    rooms) rooms ;;
    layouts) layouts ;;
    *) echo "there is no table '$table'" >&2 && exit 2 ;;
    esac
done
