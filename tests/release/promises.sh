#!/bin/bash
# Checks that what was written for a release, or stored by it, still works.
#
#   promises.sh RELEASE_FOLDER BUILD_FOLDER
set -eEuo pipefail
exec 3>&2
trap 'echo "$release: line $LINENO failed: $BASH_COMMAND" >&3' ERR
export LC_ALL=C

source=$(realpath "$(dirname "$0")/../..")
release=$(realpath "$1")
build=$(realpath "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/work"
cd "$scratch/work"

old() { "$release/build/dacey" "$@"; }
new() { "$build/dacey" "$@"; }

# Whether the release has a command, or a command has a flag.
old_has() {
    old "$1" --help 2>/dev/null | grep -e "${2-}" >/dev/null
}

# Fails, and shows them, if some lines of the first file are not in the second.
only_gains() {
    test -s "$1"
    comm -23 <(sort -u "$1") <(sort -u "$2") | diff /dev/null -
}

section() {
    sed -n "/^$1:/,/^\$/s/^  \([a-z][a-z]*\) .*/\1/p"
}

# first_block LANGUAGE PAGE
first_block() {
    awk -v fence="\`\`\`$1" 'inside && /^```$/ { exit } inside; $0 == fence { inside = 1 }' "$2"
}

# What is printed for people may change, but not the exit code.
exits_alike() {
    local codes=()
    for version in old new; do
        "$version" "$@" >"$version.out" 2>/dev/null && codes+=(0) || codes+=($?)
    done
    ((codes[0] == codes[1])) || { echo "exit ${codes[0]} became ${codes[1]}: $*" >&2 && false; }
}

# For output that programs read.
agree() {
    exits_alike "$@"
    cmp old.out new.out || { echo "the output differs: $*" >&2 && false; }
}

# Prints the path and the type of each member of a JSON file.
members() {
    python3 - "$1" <<'END'
import json, sys

def walk(path: str, value: object) -> None:
    print(path, "number" if type(value) in (int, float) else type(value).__name__)
    if isinstance(value, dict):
        for key, member in value.items():
            walk(f"{path}.{key}", member)
    if isinstance(value, list):
        for item in value:
            walk(f"{path}[]", item)

with open(sys.argv[1], encoding="utf-8") as file:
    walk("", json.load(file))
END
}

commands_and_flags_remain() {
    for version in old new; do
        for command in $(old --help | section Commands); do
            "$version" "$command" --help | grep -oE '^  (-., |    )--[a-z-]+' | sed "s/^/$command/"
        done >"$version.flags"
        "$version" solvers | cut -d ' ' -f 1 >>"$version.flags"
    done
    only_gains old.flags new.flags
}

generated_bytes_are_the_same() {
    for family in $(old gen --help | section Families); do
        for size in 2 3 20 33 64 65 200; do agree gen "$family" --size "$size" --cases 20 --seed 7; done
        for version in old new; do "$version" gen "$family" --files 12 --out "$version/$family"; done
    done
    diff -r --exclude '.*' old new
}

verdicts_and_exit_codes_are_the_same() {
    old gen mixed --cases 9 --files 4 --out data
    cp -r data faulty
    echo Maybe >faulty/1.ans
    rm faulty/2.ans
    printf '2\n2\n*.\nHS\n2\n*?\nHS\n' >faulty/3.in
    for file in old/*/01.in faulty/3.in missing.in; do
        agree solve "$file"
        exits_alike validate --kattis "$file"
        exits_alike explain "$file" --case 2
    done
    exits_alike run data
    exits_alike run faulty/1.in --verdicts verdicts --junit /dev/null --csv /dev/null
    exits_alike run faulty/2.in --answers require
    exits_alike run faulty
    exits_alike run data --no-such-flag
    if old_has judge; then
        for program in "$build/dacey solve" 'echo No' 'exit 7'; do
            exits_alike judge data --command "$program"
        done
    fi
}

configs_still_run() {
    cp -r "$release/config" "$release/bench" .
    old gen mixed --cases 5 --files 2 --out build/demo
    new run -c config/demo.yaml --quiet
    new run -c config/ci.yaml --quiet
    first_block yaml "$release/docs/config.md" >all.yaml
    # The example that shows every key asks for a list of paths, and for files named as these are.
    : >list.txt
    cp data/1.in data/input1.txt
    cp data/1.ans data/output1.txt
    new run -c all.yaml --quiet data
    for config in all.yaml {config,bench}/*.yaml; do
        new bench -c "$config" --quiet --rounds 1 --solver auto data
    done
}

# write_reports VERSION: each report that the release can write, into a folder of that name.
write_reports() {
    local -r to=$1-reports right="$build/dacey solve"
    mkdir "$to"
    "$1" run faulty --json "$to/run.json" --csv "$to/run.csv" || test $? = 3
    "$1" bench data --rounds 6 --solver queue --solver auto --command 'echo No' \
        --json "$to/bench.json" --gbench "$to/gbench.json" --bmf "$to/bmf.json" \
        --action "$to/action.json" || test $? = 1
    "$1" gate data --base "$right" --candidate "$right" --threshold 1000 --max-time 0.01 \
        --json "$to/gate.json"
    old_has judge || return 0
    "$1" run data --case-csv "$to/cases.csv"
    "$1" bench data --rounds 1 --solver auto --csv "$to/bench.csv"
    "$1" judge data --command "$right" --command 'echo No' --command 'exit 7' \
        --json "$to/judge.json" --csv "$to/judge.csv" || test $? = 1
    "$1" stress --command 'echo No' --out "$1-failures" --json "$to/stress.json" || test $? = 1
    "$1" compare old-reports/bench.json{,} --json "$to/compare.json" || test $? = 1
    "$1" trend old-reports/bench.json{,,,,,,,} --json "$to/trend.json" || test $? = 1
    old_has judge --scores || return 0
    "$1" judge data --command "$right" --scores "$to/scores.csv"
    "$1" explain data/1.in --json "$to/explain.json"
}

reports_only_gain_members() {
    for version in old new; do write_reports "$version" >/dev/null 2>&1; done
    for report in old-reports/*.json; do
        members "$report" >old.members
        members "new${report#old}" >new.members
        only_gains old.members new.members || { echo "in $report" >&2 && false; }
    done
    for report in old-reports/*.csv; do
        [[ $(head -n 1 "new${report#old}") == "$(head -n 1 "$report" | tr -d '\r')"* ]]
    done
}

stored_reports_still_open() {
    old run data --shard 1/2 --json 1.json --quiet
    new run data --shard 2/2 --json 2.json --quiet
    new merge 1.json 2.json --csv - | cut -d , -f 1-7 >merged.csv
    old run data --csv - | cut -d , -f 1-7 | diff - merged.csv
    # The default suite, whose names and bytes a stored baseline relies on.
    for version in old new; do "$version" bench --solver auto --rounds 6 --json "$version.json" --quiet; done
    new compare old.json new.json --threshold 1000 --strict --quiet
    new trend old.json old.json new.json new.json --threshold 1000 --quiet
}

the_library_example_links_as_before() {
    first_block c "$release/docs/library.md" >example.c
    first_block text "$release/docs/library.md" >expected
    for headers in "$release/include" "$source/include"; do
        cc -std=c99 -Wall -Werror -I"$headers" example.c -L"$build" -ldacey -pthread -o example
        ./example | diff - expected
    done
}

# The first release had neither a shared library nor plug-ins.
what_was_built_still_loads() {
    [ -e "$release/include/dacey_plugin.h" ] || return 0
    cc -I"$release/include" example.c "$release/build/libdacey.so.0" -o example
    LD_LIBRARY_PATH=$build ./example | diff - expected
    cc -shared -fPIC -I"$release/include" "$release/bench/plugin/bfs.c" -o bfs.so
    new run data --solver ./bfs.so --answers require --quiet
    new judge data --solver ./bfs.so:2 --quiet
}

the_python_package_is_called_as_before() {
    [ -e "$release/pyproject.toml" ] || return 0
    mkdir package
    git -C "$source" ls-files -z | tar -C "$source" -c --null -T - | tar -C package -x
    CFLAGS=-O0 PIP_ROOT_USER_ACTION=ignore /usr/bin/python3 -m pip install --quiet --no-index \
        --no-build-isolation --target site ./package
    first_block python "$release/docs/library.md" | PYTHONPATH=site /usr/bin/python3 -
}

checks=(
    commands_and_flags_remain
    generated_bytes_are_the_same
    verdicts_and_exit_codes_are_the_same
    configs_still_run
    reports_only_gain_members
    stored_reports_still_open
    the_library_example_links_as_before
    what_was_built_still_loads
    the_python_package_is_called_as_before
)
for check in "${checks[@]}"; do "$check"; done
echo "promises of $(old --version | cut -d ' ' -f 2): ${#checks[@]} passed, 0 failed"
