#compdef usher usherd
# The programs know their own words.
local -a found
found=(${(f)"$(${~words[1]} --complete "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
found=(${${found%$'\t'}/$'\t'/:})
if (($#found)); then _describe word found; else _files; fi
