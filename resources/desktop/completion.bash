# shellcheck shell=bash
# Completes weft and weft-cli from their own help, so it is never out of date.

_weft() {
  local program=$1 word=$2 previous=$3 command=() words=
  [[ $program != *weft-cli || $COMP_CWORD == 1 ]] || command=("${COMP_WORDS[1]}")
  if [[ $word == -* ]]; then
    words=$("$program" "${command[@]}" --help 2> /dev/null | grep -E '^ +-' | grep -oE -- '--[a-z][a-z-]*')
  elif [[ $program == *weft-cli && $COMP_CWORD == 1 ]]; then
    words=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\) .*/\1/p')
  elif [[ $previous == --backend ]]; then
    words='auto cuda cpu'
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _weft weft weft-cli
