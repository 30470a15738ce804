# shellcheck shell=bash
# Writes bench reports with chosen times, for the tests of compare and trend.

# row VARIANT WORKLOAD TIME...: a result with a round for each time, or with six for a single one.
# HASH, STATUS, THREADS, CALIBRATION and INSTRUCTIONS set the members of those names.
row() {
    local -r variant=$1 workload=$2
    local -a times=("${@:3}") calibration=()
    local -r IFS=,
    ((${#times[@]} != 1)) || times=("$3" "$3" "$3" "$3" "$3" "$3")
    for _ in "${times[@]}"; do calibration+=(1000); done
    printf '{"variant": "%s", "workload": "%s", "workload_hash": "%s", "status": "%s", ' \
        "$variant" "$workload" "${HASH:-${workload##*/}}" "${STATUS:-ok}"
    printf '"threads": %s, "instructions": %s, "samples_ns": [%s], "calibration_ns": [%s]}\n' \
        "${THREADS:-1}" "${INSTRUCTIONS:-null}" "${times[*]}" "${CALIBRATION:-${calibration[*]}}"
}

# report: makes a report of the rows on stdin. CPU and LABEL go into its context.
report() {
    echo '{"format": "dacey-bench", "version": 1, "complete": true, "calibration": {"version": 1},'
    printf '"context": {%s"isa": "avx2", "cpu": "%s"},\n"results": [\n' \
        "${LABEL:+\"label\": \"$LABEL\", }" "${CPU:-usual}"
    sed '$!s/$/,/'
    echo ']}'
}

# series TIME...: writes h/1.json and so on, with the labels c1 and so on and one row in each.
series() {
    local -i number=0
    mkdir -p h
    for time; do
        number+=1
        row auto m.in "$time" | LABEL=c$number report >"h/$number.json"
    done
}
