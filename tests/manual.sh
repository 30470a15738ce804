#!/bin/bash
# Runs the commands that the manual shows. Each page runs in an empty folder of its own, which has
# copies of the bench, config and include folders.
#
#   manual.sh DACEY PAGE...
#
# - Every block fenced as `sh` runs, in order, and each of its commands must succeed. A block that
#   cannot run here, such as one that needs a cluster, is fenced as `bash`.
# - A line that is meant to fail ends in a comment like "# exits 1".
# - A block is saved as a file if the text before it ends with "as `NAME`:".
set -euo pipefail

source=$(realpath "$(dirname "$0")/..")
PATH=$(realpath "$(dirname "$1")"):$PATH
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

script_of() {
    awk '
        /^```/ && inside { if (name) print "END_OF_BLOCK"; inside = 0; last = ""; next }
        /^```/ {
            inside = 1
            runs = $0 == "```sh"
            name = match(last, /(^| )as `[^`]+`:$/) ? substr(last, RSTART) : ""
            gsub(/^ ?as `|`:$/, "", name)
            if (name) printf "mkdir -p \"$(dirname %s)\"; cat >%s <<\\END_OF_BLOCK\n", name, name
            next
        }
        !inside { if (NF) last = $0; next }
        name { print; next }
        runs && match($0, /# exits [0-9]+/) {
            print substr($0, 1, RSTART - 1) "&& status=0 || status=$?"
            print "test $status = " substr($0, RSTART + 8, RLENGTH - 8)
            next
        }
        runs' "$1"
}

passed=0 failed=0
for page; do
    script_of "$page" >"$scratch/script"
    [ -s "$scratch/script" ] || continue
    folder=$(mktemp -d -p "$scratch")
    cp -r "$source"/{bench,config,include} "$folder"
    if (cd "$folder" && HOME=$folder bash -ex "$scratch/script") </dev/null >"$scratch/log" 2>&1; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "$page: a command failed:"
        tail -n 20 "$scratch/log"
    fi
done
echo "manual: $passed passed, $failed failed"
((passed > 0 && failed == 0))
