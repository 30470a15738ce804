#!/bin/bash
# Times built-in solvers against themselves wrapped as plug-ins, from the objects of the same build.
# The speed-up column is what the interface costs.
#
#   plugin-cost.sh DACEY [ROUNDS]
set -euo pipefail

source=$(realpath "$(dirname "$0")/..")
dacey=$(realpath "$1")
declare -ri rounds=${2:-31}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

find "$(dirname "$dacey")/obj/src/lib" -name '*.o' -exec ar rcs objects.a {} +
"$dacey" gen mixed --cases 20000 >mixed.in
"$dacey" gen maze --cases 100 --files 200 --solver reference --out mazes >/dev/null
for solver in queue auto; do
    "${CC:-cc}" -O2 -shared -fPIC -D_GNU_SOURCE -DSOLVER="\"$solver\"" -I"$source/include" \
        -I"$source/src/lib" "$source/tests/fixtures/plugins/builtin.c" objects.a \
        -Wl,--exclude-libs,ALL -o "$solver.so"
    "$dacey" bench mixed.in mazes --rounds "$rounds" --solver "$solver" --solver "./$solver.so"
done
