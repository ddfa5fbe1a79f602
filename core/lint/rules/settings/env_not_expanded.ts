import { code } from "../../../base/text.ts";
import { entriesOf, valueAt } from "../../../base/values.ts";
import type { SettingsFile } from "../../../model/settings/files.ts";
import type { Rule } from "../../rule.ts";
import { withVariables } from "./_variables.ts";

// A `$` inside a word is more likely part of a password.
const REFERENCE = /\$\{\w+(?::-?[^}]*)?\}|(?<=^|[\s:;,=/])(?:\$[A-Z_][A-Z\d_]{2,}(?![\w$])|\$\(|%[A-Z_]{3,}%)/i;
const NAMES_PATH = /(PATH|HOME|DIR|FILE|CONFIG|CERTS|CREDENTIALS)$/;
/** Variables whose reader runs or expands them. */
const EXPANDED_LATER =
  /(COMMAND|CMD|PREFIX|PROMPT|EDITOR|VISUAL|PAGER|FORMAT|TEMPLATE|PATTERN|REGEX)$|^(PS\d|(BASH_)?ENV)$/;

export const envNotExpanded: Rule<SettingsFile> = {
  id: "env-not-expanded",
  title: "Variable in env that is not expanded",
  severity: "error",
  summary: "A value under `env` that refers to a variable, a command or `~`, none of which is expanded.",
  why: "Values under `env` are plain text. `/opt/tools:$PATH` replaces the search path with one folder and the " +
    "characters `$PATH`, so hooks and MCP servers no longer find their programs. That is an error; any other " +
    "reference is a warning.",
  bad: withVariables({ PATH: "/opt/tools:$PATH", CACHE_DIR: "~/cache" }),
  good: withVariables({ PATH: "/opt/tools:/usr/bin:/bin", CACHE_DIR: "/var/cache/app" }),
  subjects: ({ settingsFiles }) => settingsFiles,
  *check({ file, json }) {
    for (const [name, value] of entriesOf(valueAt(json.value, "env"))) {
      if (typeof value !== "string" || EXPANDED_LATER.test(name)) continue;
      const what = REFERENCE.test(value)
        ? "a reference to a variable or command"
        : NAMES_PATH.test(name) && /(^|:)~\//.test(value)
        ? "`~`"
        : undefined;
      if (what === undefined) continue;
      const losesPath = name === "PATH" && /\$\{?PATH\b|%PATH%/.test(value);
      yield {
        file,
        extent: json.keyExtent(["env", name]),
        message: losesPath
          ? "The old search path is lost: `$PATH` is not expanded under `env`"
          : `${code(name)} gets its value exactly as written: ${what} is not expanded under \`env\``,
        help: "write the value in full, or export it in your shell or from a SessionStart hook to `$CLAUDE_ENV_FILE`",
        severity: losesPath ? "error" : "warning",
      };
    }
  },
};
