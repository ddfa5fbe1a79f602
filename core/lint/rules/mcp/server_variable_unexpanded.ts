import { hasManifest } from "../../../model/plugins/plugin_folder.ts";
import { code } from "../../../base/text.ts";
import { type Unexpanded, unexpandedIn } from "../../../model/servers/variables.ts";
import { pluginDataExpanded, projectDirExpanded } from "../../../tables/gates/mcp.ts";
import { orTarget } from "../../../tables/gates/or_target.ts";
import type { Rule } from "../../rule.ts";
import { placeOf, rewrite, type ServerSubject, serverSubjects, withServer } from "./_servers.ts";

/** Why a reference is not expanded, and what to write: a replacement, or else other help. */
interface Advice {
  readonly why: string;
  readonly meant?: string;
  readonly help?: string;
}

const SYNTAX = "Claude Code expands only `${NAME}` and `${NAME:-default}`";
const withValue = (value: string): Record<string, string> =>
  withServer({ command: "notes-server", env: { NOTES_DIR: value } });

export const serverVariableUnexpanded: Rule<ServerSubject> = {
  id: "server-variable-unexpanded",
  title: "Variable in a server is not expanded",
  severity: "error",
  summary: "A variable in an MCP server or language server that Claude Code passes on as it is written.",
  why: "Other editors' forms, such as `${env:NAME}`, `${input:key}` and `${workspaceFolder}`, reach the server as " +
    "literal text, and so does a plugin's variable outside a plugin. No shell is involved, so `$NAME` does too; " +
    "that is a warning, since the server may expand it itself.",
  bad: withValue("${env:TEAM_NOTES}"),
  good: withValue("${TEAM_NOTES}"),
  subjects: serverSubjects,
  *check(server, release) {
    for (const reference of unexpandedIn(server, release)) {
      const { kind, text } = reference;
      const { why, meant, help } = adviceFor(reference, server);
      const gets = kind === "default-wins" ? "always gets the default of" : "gets the literal text";
      yield {
        file: server.file,
        extent: placeOf(server, reference),
        message: kind === "nested"
          ? `The ${server.label} gets the inner variable of ${code(`${text}}`)} as literal text: ${why}`
          : `The ${server.label} ${gets} ${code(text)}: ${why}`,
        help: help ?? `write ${code(meant!)}`,
        severity: ["shell", "operator", "nested", "undeclared"].includes(kind) ? "warning" : "error",
        fix: meant === undefined ? undefined : rewrite(server, reference, meant),
        isAbsence: kind === "undeclared" && !hasManifest(server.plugin!.folder),
      };
    }
  },
};

function adviceFor({ kind, name, text }: Unexpanded, { plugin }: ServerSubject): Advice {
  const variable = `\${${name}}`;
  const project = plugin ? "${CLAUDE_PROJECT_DIR}" : "${CLAUDE_PROJECT_DIR:-.}";
  switch (kind) {
    case "env-prefix":
      return { why: SYNTAX, meant: variable };
    case "shell":
      if (name === "CLAUDE_PROJECT_DIR") return { why: SYNTAX, meant: project };
      return plugin || !name.startsWith("CLAUDE_PLUGIN_") ? { why: SYNTAX, meant: variable } : OUTSIDE_PLUGIN;
    case "operator":
      return {
        why: SYNTAX,
        meant: text.replace(/^(\$\{\w+)(?::?[-=]|:(?![?+]))/, "$1:-").replace(/(?<=^\$\{\w+):?[?+].*/, "}"),
      };
    case "nested":
      return { why: "a default is not expanded", help: "use one variable, with plain text as its default" };
    case "editor": {
      const why = "that variable belongs to another program";
      if (/^workspace(Folder|Root)$/.test(name)) return { why, meant: "${CLAUDE_PROJECT_DIR:-.}" };
      if (name === "userHome") return { why, meant: "${HOME}" };
      return { why, help: "use an environment variable, as in `${API_KEY}`" };
    }
    case "plugin-only":
      return name === "CLAUDE_PROJECT_DIR"
        ? { why: "outside a plugin it needs a default", meant: project }
        : OUTSIDE_PLUGIN;
    case "too-new":
      return {
        why: "this release does not expand it",
        help: name === "CLAUDE_PLUGIN_DATA"
          ? orTarget("let the server choose its own folder", pluginDataExpanded)
          : orTarget("give it a default, as in `${CLAUDE_PROJECT_DIR:-.}`", projectDirExpanded),
      };
    case "default-wins":
      return { why: "Claude Code fills in this variable only when it has no default", meant: variable };
    case "undeclared":
      return { why: "the plugin has no such option", help: "declare the option under `userConfig` in plugin.json" };
  }
}

const OUTSIDE_PLUGIN: Advice = {
  why: "only a plugin's servers have that variable",
  help: "use a path from the project's folder or an environment variable, or move the server into a plugin",
};
