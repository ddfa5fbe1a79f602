import { deepStrictEqual } from "node:assert/strict";
import { folderWith, muster } from "../../support/cli.ts";
import { succeed, which } from "./support.ts";

/** Scripts that print what each shell offers for the line in `$LINE`, a word a line. */
const DRIVERS = {
  bash: `source ./completion; read -ra COMP_WORDS <<<"$LINE"; [[ $LINE == *" " ]] && COMP_WORDS+=("")
    COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _muster; printf '%s\\n' "\${COMPREPLY[@]}"`,
  fish: 'source ./completion; complete -C "$LINE" | cut -f1',
  // Zsh completes only in a terminal, so one is started, with a compadd that reports its matches.
  zsh: `zmodload zsh/zpty; zpty shell zsh -fi
    zpty -w shell 'autoload compinit; compinit -uD; source ./completion; compadd() { local -a m; builtin compadd -O m "$@"; print -l -- $m >>offers; builtin compadd "$@" }; comppostfuncs=(exit); : >offers'
    zpty -n -w shell "$LINE"$'\\t'; while zpty -r shell line; do :; done; cat offers`,
};

for (const [shell, driver] of Object.entries(DRIVERS)) {
  Deno.test(`${shell} completes commands, flags, their values, folders and files`, () => {
    const cwd = folderWith({ completion: muster(["completion", shell]).stdout, "team kit/a": "", "team.txt": "" });
    const offers = (LINE) => {
      const lines = succeed(which(shell), ["-c", driver], { cwd, env: { LINE, HOME: cwd, TERM: "dumb" } }).split("\n");
      return [...new Set(lines.filter(Boolean).map((line) => line.replace(/\\|\/$/g, "")))].sort();
    };
    deepStrictEqual(offers("muster co"), ["compat", "completion", "context"]);
    deepStrictEqual(offers("muster check --unsafe"), ["--unsafe-fixes"]);
    deepStrictEqual(offers("muster check --strict --format "), ["github", "json", "pretty", "sarif"]);
    deepStrictEqual(offers("muster check --disable agent-hol"), ["agent-hollowed"]);
    deepStrictEqual(offers("muster add "), ["agent", "command", "hook", "mcp", "skill"]);
    deepStrictEqual(offers("muster add agent --dry"), ["--dry-run"]);
    deepStrictEqual(offers("muster release m"), ["major", "minor"]);
    deepStrictEqual(offers("muster sync tea"), ["team kit"]);
    deepStrictEqual(offers("muster check a.md tea"), ["team kit", "team.txt"]);
  });
}
