# Completion for usher and usherd, which know their own words.
function __usher_words
    set -l before (commandline -opc)
    set -l typed (commandline -ct)
    $before[1] --complete $before[2..] "$typed" 2>/dev/null | string match -r '.+'
end
set -l program (status basename | string replace .fish '')
complete -c $program -n '__usher_words >/dev/null' -f -a '(__usher_words)'
