#!/bin/sh
# Builds the tarball outside the checkout, installs it, and uses it as the manual says.
set -eu

tarball=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
tar -xzf "$tarball" --strip-components=1

unset MAKEFLAGS
build() { make --silent -j"$(nproc)" BUILD=build CFLAGS=-O0 DESTDIR="$scratch/stage" PREFIX=/opt/dacey "$@"; }
root=$scratch/stage/opt/dacey
build install >/dev/null
"$root/bin/dacey" gen maze | "$root/bin/dacey" validate --quiet
test -s "$root/share/man/man1/dacey.1"
test -s "$root/share/bash-completion/completions/dacey"

nm -g --defined-only "$root/lib/libdacey.a" >symbols
nm -u "$root/lib/libdacey.a" >needs
grep -q ' dacey_solve_grid$' symbols
if grep ' [A-Z] ' symbols | grep -v ' dacey_' || grep -Ew 'exit|_exit|stdout|stderr|printf|puts' needs; then
    echo 'the library has a symbol without our prefix, or prints or exits' >&2
    exit 1
fi

awk '/^```$/ { inside = 0 } inside; /^```c$/ { inside = 1 }' docs/library.md >example.c
awk '/^```$/ { inside = 0 } inside; /^```text$/ { inside = 1 }' docs/library.md >expected
flags=$(PKG_CONFIG_PATH=$root/lib/pkgconfig pkg-config --define-variable=prefix="$root" --cflags --libs dacey)
# shellcheck disable=SC2086 # the flags are several words
"${CC:-cc}" -std=c99 -Wall -Werror example.c $flags -o example
# shellcheck disable=SC2086
"${CC:-cc}" -shared -fPIC example.c $flags -o example.so
./example | diff - expected

build uninstall
test -z "$(find stage -type f)"
echo 'install: 1 passed, 0 failed'
