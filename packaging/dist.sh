#!/bin/bash
# Prints the source tarball. Its bytes depend only on the names and contents of the files, and on
# which of them are executable.
#
#   dist.sh TOP_FOLDER
set -euo pipefail
cd "$(dirname "$0")/.."
export LC_ALL=C
unset TAR_OPTIONS GZIP

parts=(.ci .clang-format .clang-tidy .github .gitignore CHANGELOG.md LICENSE MANIFEST.in Makefile
    README.md bench cluster config docs include packaging pyproject.toml python setup.py src tests)

# In a checkout, what git does not track stays out.
list_files() {
    if [ -e .git ] && git rev-parse >/dev/null 2>&1; then
        git ls-files -z -- "${parts[@]}"
    else
        find "${parts[@]}" -type f -print0
    fi
}

list_files | sort -z |
    tar --create --format=ustar --null --files-from=- --transform "s,^,$1/," --hard-dereference \
        --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX,a-s \
        --mtime="@${SOURCE_DATE_EPOCH:-946684800}" |
    gzip -9 --no-name
