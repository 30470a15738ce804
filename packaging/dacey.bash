# shellcheck shell=bash
# Bash completion for dacey. It asks the program for its commands, flags, solvers and families,
# so it cannot fall behind. Where it offers nothing, bash completes file names.

# Prints the first word of each line in one section of a help text.
_dacey_section() {
    sed -n "/^$1:/,/^\$/s/^  \([a-z][a-z]*\) .*/\1/p"
}

# _dacey_words PROGRAM COMMAND PREVIOUS CURRENT prints the words that could stand at the cursor.
_dacey_words() {
    local -r program=$1 command=$2 previous=$3 current=$4
    case $previous in
    help) "$program" --help | _dacey_section Commands ;;
    --solver) "$program" solvers | cut -d ' ' -f 1 ;;
    --family) "$program" gen --help | _dacey_section Families && echo all ;;
    --answers) echo auto require ignore ;;
    --order) echo date given ;;
    --metric) echo time instructions && [[ $command == gate ]] && echo cpu auto ;;
    -j | --threads) echo auto ;;
    *)
        local -r help=$("$program" "$command" --help)
        if [[ $previous == -* && $help =~ \ "$previous"(,\ --[a-z-]+)?\ [^\ ] ]]; then
            return # the flag takes a value, such as a file name
        elif [[ $current == -* ]]; then
            sed -n 's/^  ....\(--[a-z-]*\).*/\1/p' <<<"$help"
        elif [[ $command == gen ]]; then
            _dacey_section Families <<<"$help"
        fi
        ;;
    esac
}

_dacey() {
    # Bash passes the program as it was typed, so its tilde has not been expanded.
    local -r program=${1/#\~\//$HOME/}
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} prefix='' words
    # Bash splits --flag=value into three words, unless COMP_WORDBREAKS lacks the equals sign.
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    elif [[ $current == --*=* ]]; then
        previous=${current%%=*} prefix=${current%%=*}= current=${current#*=}
    fi
    if ((COMP_CWORD == 1)); then
        words="$(_dacey_words "$program" '' help '' 2>/dev/null) help --help --version"
    else
        words=$(_dacey_words "$program" "${COMP_WORDS[1]}" "$previous" "$current" 2>/dev/null)
    fi
    mapfile -t COMPREPLY < <(compgen -P "$prefix" -W "$words" -- "$current")
}

complete -o default -F _dacey dacey
