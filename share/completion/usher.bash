# shellcheck shell=bash
# Completion for usher and usherd, which know their own words.
_usher() {
    local typed
    # COMP_WORDS would split HOST:PORT and --name=value.
    read -ra typed <<<"${COMP_LINE:0:COMP_POINT}."
    typed[-1]=${typed[-1]%.}
    mapfile -t COMPREPLY < <("${1/#\~/$HOME}" --complete "${typed[@]:1}" 2>/dev/null | cut -f 1)
}
complete -o default -F _usher usher usherd
