#!/bin/sh
# Prints dacey.pc.
#
#   pkg-config.sh VERSION PREFIX INCLUDEDIR LIBDIR SOLINKDIR
set -eu

version=$1 prefix=$2

escaped() {
    printf '%s\n' "$1" | sed 's/[ #\\"]/\\&/g'
}

# A directory below the prefix is named through it, so that pkg-config can relocate it.
directory() {
    case $1 in
    "$prefix"/*) escaped "\${prefix}${1#"$prefix"}" ;;
    *) escaped "$1" ;;
    esac
}

cat <<END
prefix=$(escaped "$prefix")
includedir=$(directory "$3")
libdir=$(directory "$4")
solinkdir=$(directory "$5")

Name: dacey
Description: Solver for the rolling-die puzzle Dacey the Dice
Version: $version
Cflags: -I\${includedir}
Libs: -L\${libdir} -ldacey -pthread
END
