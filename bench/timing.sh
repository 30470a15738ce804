# shellcheck shell=bash
# What the speed scripts share. Source it with the program as its argument. It puts that program on
# the PATH, moves into a scratch folder, and prints what is being measured.
export LC_ALL=C

PATH=$(realpath "$(dirname "$1")"):$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

# Runs $prepare first, untimed, if that is set.
microseconds() {
    eval "${prepare:-}"
    local -ri started=${EPOCHREALTIME/./}
    eval "$1" >/dev/null 2>&1
    echo $((${EPOCHREALTIME/./} - started))
}

median() {
    sort -g | awk -v format="$1" '{ value[NR] = $1 } END { printf format, value[int((NR + 1) / 2)] }'
}

# ratio FORMAT PAIRS TOP BOTTOM [SCALE]
ratio() {
    for _ in $(seq "$2"); do echo "$(microseconds "$3") $(microseconds "$4")"; done |
        awk -v scale="${5:-1}" '{ print scale * $1 / $2 }' | median "$1"
}

# nanoseconds_per FORMAT UNITS COMMAND
nanoseconds_per() {
    for _ in $(seq 7); do microseconds "$3"; done | awk -v units="$2" '{ print 1000 * $1 / units }' | median "$1"
}

peak_mib() {
    echo $(($(command time -f %M "$@" 2>&1 >/dev/null) / 1024))
}

dacey --version
grep -m 1 'model name' /proc/cpuinfo || true
