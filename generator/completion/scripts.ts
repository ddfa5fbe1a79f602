import type { Described, Place, Values } from "./places.ts";

/** The completion script of each shell. */
export const SCRIPTS: Readonly<Record<string, (places: readonly Place[]) => string>> = { bash, zsh, fish };

function quoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** The arms of a `case` on `PLACE:FLAG`, for the flags that take a value. */
function valueArms(places: readonly Place[], offer: (values: Values) => string): string {
  return places.flatMap(({ path, flags }) =>
    flags.flatMap(({ name, short, values }) => {
      const patterns = [name, ...short ? [short] : []].map((flag) => quoted(`${path}:${flag}`));
      return values ? [`    ${patterns.join("|")}) ${offer(values)}; return ;;`] : [];
    })
  ).join("\n");
}

/** Finds the place from the words before the cursor, and offers a flag's values or else runs that place's arm. */
function dispatch(places: readonly Place[], words: string, offer: (values: Values) => string, arms: string[]): string {
  const paths = places.slice(1).map(({ path }) => quoted(path)).join("|");
  return `  for word in ${words}; do
    case "\${place:+$place }$word" in ${paths}) place="\${place:+$place }$word" ;; esac
  done
  case "$place:$previous" in
${valueArms(places, offer)}
  esac
  case $place in
${arms.join("\n")}
  esac`;
}

function bash(places: readonly Place[]): string {
  const offer = (values: Values): string =>
    `_muster_offer ${values === "folder" ? "-d" : values === "file" ? "-f" : `-W ${quoted(values.join(" "))}`}`;
  const arms = places.map(({ path, commands, flags, words, paths }) => {
    const others = [offer([...commands.map(({ name }) => name), ...words]), ...paths ? [offer(paths)] : []];
    const dashed = offer(flags.map(({ name }) => name));
    return `    ${quoted(path)}) if [[ $current == -* ]]; then ${dashed}; else ${others.join("; ")}; fi ;;`;
  });
  return `# Completion for muster. In ~/.bashrc: eval "$(muster completion bash)"
_muster_offer() {
  local found
  while IFS= read -r found; do COMPREPLY+=("$found"); done < <(compgen "$@" -- "$current")
}
_muster() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]} place='' word
  COMPREPLY=()
  # Bash splits --flag=value into three words.
  if [[ $current == = ]]; then current=''; elif [[ $previous == = ]]; then previous=\${COMP_WORDS[COMP_CWORD-2]}; fi
${dispatch(places, '"${COMP_WORDS[@]:1:COMP_CWORD-1}"', offer, arms)}
}
complete -o filenames -F _muster muster`;
}

function zsh(places: readonly Place[]): string {
  const offer = (values: Values): string =>
    values === "folder" ? "_files -/" : values === "file" ? "_files" : `compadd -- ${values.map(quoted).join(" ")}`;
  const describe = (items: readonly Described[]): string =>
    `items=(${items.map(({ name, summary }) => quoted(`${name}:${summary}`)).join(" ")}); _describe muster items`;
  const arms = places.map(({ path, commands, flags, words, paths }) => {
    const others = [describe(commands), offer(words), ...paths ? [offer(paths)] : []];
    return `    ${quoted(path)}) if [[ $PREFIX == -* ]]; then ${describe(flags)}; else ${others.join("; ")}; fi ;;`;
  });
  return `#compdef muster
# Completion for muster. In ~/.zshrc, after compinit: eval "$(muster completion zsh)"
_muster_offer() {
  local previous=\${words[CURRENT-1]} place='' word items
  if compset -P '--*='; then previous=\${IPREFIX%=}; fi
${dispatch(places, '"${(@)words[2,CURRENT-1]}"', offer, arms)}
}
_muster() {
  _muster_offer
  (( compstate[nmatches] ))
}
if [[ $funcstack[1] == _muster ]]; then _muster; else compdef _muster muster; fi`;
}

function fish(places: readonly Place[]): string {
  const text = (words: string): string => `'${words.replace(/['\\]/g, "\\$&")}'`;
  const offer = (values: Values): string =>
    values === "file"
      ? "-F"
      : `-f -a ${text(values === "folder" ? "(__fish_complete_directories)" : values.join(" "))}`;
  const lines = places.flatMap(({ path, commands, flags, words, paths }) =>
    [
      ...commands.map(({ name, summary }) => `-a ${name} -d ${text(summary)}`),
      ...flags.map(({ name, short, summary, values }) =>
        `-l ${name.slice(2)}${short ? ` -s ${short.slice(1)}` : ""}${values ? ` -r ${offer(values)}` : ""} -d ${
          text(summary)
        }`
      ),
      ...words.length > 0 ? [offer(words)] : [],
      ...paths ? [offer(paths)] : [],
    ].map((rest) => `complete -c muster -n ${text(`_muster_at ${path}`)} ${rest}`)
  );
  return `# Completion for muster: muster completion fish > ~/.config/fish/completions/muster.fish
function _muster_at
    set -l place
    for word in (commandline -opc)[2..]
        contains -- (string join ' ' -- $place $word) ${places.slice(1).map(({ path }) => text(path)).join(" ")}
        and set -a place $word
    end
    test "$place" = "$argv"
end
complete -c muster -f
${lines.join("\n")}`;
}
