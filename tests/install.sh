#!/bin/bash
# Builds the tarball outside the checkout, installs it, and uses it as the manual says.
#
#   install.sh TARBALL
set -eEuo pipefail
trap 'echo "install: line $LINENO failed: $BASH_COMMAND" >&2' ERR

tarball=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/source"
cd "$scratch/source"
tar -xzf "$tarball" --strip-components=1

unset MAKEFLAGS LD_LIBRARY_PATH
home=$scratch/home
prefix=$home/.local

build() {
    make --no-print-directory -j"$(nproc)" BUILD=build CFLAGS=-O0 "$@"
}

# CC may hold flags.
compile() {
    ${CC:-cc} -Wall -Werror "$@"
}

# The manual's Nth block in this language.
block() {
    awk -v fence="\`\`\`$1" -v wanted="$2" \
        '/^```$/ { inside = 0 } inside; $0 == fence { inside = ++seen == wanted }' docs/library.md
}

# Passes if its input is empty, and shows it otherwise.
nothing() {
    diff /dev/null -
}

needs_shared_library() {
    readelf -d "$1" | grep -c 'NEEDED.*\[libdacey\.so\.0\]' || true
}

the_installed_program_works() {
    build install PREFIX="$prefix" >/dev/null
    "$prefix/bin/dacey" gen maze | "$prefix/bin/dacey" validate --quiet
    test -s "$prefix/share/man/man1/dacey.1"
    test -s "$prefix/share/bash-completion/completions/dacey"
    test -x "$prefix/share/dacey/slurm.sh"
    test -x "$prefix/share/dacey/parallel.sh"
}

the_libraries_export_the_header_and_need_only_libc() {
    grep -o 'dacey_[a-z_]*(' include/dacey.h | tr -d '(' | sort >declared
    nm -g --defined-only "$prefix/lib/libdacey.a" | awk 'NF == 3 { print $3 }' | sort | diff declared -
    nm -D --defined-only "$prefix/lib/libdacey.so.0" | awk '{ print $3 }' | sort | diff declared -
    nm -u "$prefix/lib/libdacey.a" | awk '$2 ~ /^(_?exit|stdout|stderr|f?printf|f?puts)$/' | nothing
    readelf -d "$prefix/lib/libdacey.so.0" | awk '/NEEDED/ && !/libc\.|libpthread\.|ld-/' | nothing
}

the_manuals_examples_print_what_it_shows() {
    block c 1 >example.c
    { block sh 2 && block sh 3; } | sed "s|\$HOME|$home|" | bash -e >printed
    { block text 1 && block text 1; } | diff - printed
    test "$(needs_shared_library example) $(needs_shared_library example-shared)" = '0 1'
}

plain_link_flags_give_a_program_that_starts() {
    for directory in "$prefix/lib" build; do
        compile -std=c99 -I"$prefix/include" example.c -L"$directory" -ldacey -pthread -o plain
        ./plain | diff - <(block text 1)
    done
    compile -shared -fPIC -I"$prefix/include" example.c -L"$prefix/lib" -ldacey -pthread -o plain.so
}

the_example_plugin_builds_against_the_installed_header() {
    compile -O2 -shared -fPIC -I"$prefix/include" bench/plugin/bfs.c -o bfs.so
    "$prefix/bin/dacey" gen mixed --solver reference --out cases
    "$prefix/bin/dacey" solve --solver ./bfs.so cases/1.in | diff - cases/1.ans
}

a_packager_can_link_the_shared_dependencies() {
    if [ "${LINK_SHARED-}" != 1 ]; then
        readelf -d build/dacey | awk '/NEEDED.*lib(yaml|jansson|zstd)[.-]/' | nothing
    fi
    rm build/dacey
    build build/dacey LINK_SHARED=1 --assume-old=build/obj/toolchain >/dev/null
    test "$(readelf -d build/dacey | grep -cE 'NEEDED.*lib(yaml|jansson|zstd)[.-]')" = 3
}

an_isal_that_would_crash_is_refused() {
    mkdir old-isal
    printf 'Name: libisal\nDescription: old\nVersion: 2.29.0\n' >old-isal/libisal.pc
    if PKG_CONFIG_PATH=old-isal build all 2>refusal; then false; fi
    grep -q 'ISA-L 2.29.0.*2.30' refusal
}

uninstall_leaves_no_file() {
    build uninstall PREFIX="$prefix" >/dev/null
    find "$home" ! -type d | nothing
}

a_package_is_staged_in_the_directories_given() {
    local -r stage="$scratch/the stage" libdir=/usr/lib/triplet
    local -ra layout=(DESTDIR="$stage" PREFIX=/usr BINDIR=/usr/games LIBDIR="$libdir"
        INCLUDEDIR='/opt/my headers' MANDIR=/usr/man)
    build install "${layout[@]}" >/dev/null
    test -x "$stage/usr/games/dacey"
    test -s "$stage/usr/man/man1/dacey.1"
    test -s "$stage/opt/my headers/dacey.h"
    test "$(readlink "$stage$libdir/libdacey.so")" = "$(readlink build/libdacey.so.0)"
    PKG_CONFIG_PATH=$stage$libdir/pkgconfig pkg-config --define-variable=prefix=/moved \
        --cflags --libs dacey | xargs printf '%s|' >flags
    test "$(<flags)" = '-I/opt/my headers|-L/moved/lib/triplet|-ldacey|-pthread|'
    build uninstall "${layout[@]}" >/dev/null
    find "$stage" ! -type d | nothing
}

only_a_change_of_compiler_or_flags_rebuilds() {
    build all | nothing
    local -r object=build/obj/src/lib/base/error.o
    for change in CFLAGS=-O1 "CPPFLAGS=-DQUOTED='1'" LDFLAGS=-s "CC=${CC:-cc} -pipe"; do
        build "$object" >/dev/null
        test "$(build "$object" "$change")" = '  CC src/lib/base/error.c'
        build "$object" "$change" | awk '/ CC /' | nothing
    done
}

the_tarball_has_the_same_bytes_for_any_time_and_umask() {
    find . -type f -exec touch {} + -exec chmod go= {} +
    (umask 077 && TZ=Asia/Tokyo build dist >/dev/null)
    cmp "$tarball" build/dacey-*.tar.gz
}

checks=(
    the_installed_program_works
    the_libraries_export_the_header_and_need_only_libc
    the_manuals_examples_print_what_it_shows
    plain_link_flags_give_a_program_that_starts
    the_example_plugin_builds_against_the_installed_header
    a_packager_can_link_the_shared_dependencies
    an_isal_that_would_crash_is_refused
    uninstall_leaves_no_file
    a_package_is_staged_in_the_directories_given
    only_a_change_of_compiler_or_flags_rebuilds
    the_tarball_has_the_same_bytes_for_any_time_and_umask
)
for check in "${checks[@]}"; do "$check"; done
echo "install: ${#checks[@]} passed, 0 failed"
