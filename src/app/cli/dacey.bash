# shellcheck shell=bash
# Bash completion for dacey. It asks the program for its commands, flags, solvers and families,
# so it cannot fall behind.

# Prints the first word of each line in one section of a help text.
_dacey_section() {
    sed -n "/^$1:/,/^\$/s/^  \([a-z][a-z]*\) .*/\1/p"
}

_dacey() {
    local -r program=$1 current=$2 previous=$3 command=${COMP_WORDS[1]}
    local words=
    if ((COMP_CWORD == 1)); then
        words="$("$program" --help | _dacey_section Commands) --help --version"
    elif [[ $previous == --solver ]]; then
        words=$("$program" solvers | cut -d ' ' -f 1)
    elif [[ $previous == --answers ]]; then
        words="auto require ignore"
    elif [[ $current == -* ]]; then
        words=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  .... *\(--[a-z-]*\).*/\1/p')
    elif [[ $previous == gen ]]; then
        words=$("$program" gen --help | _dacey_section Families)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _dacey dacey
