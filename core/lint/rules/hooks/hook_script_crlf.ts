import { unsafeFix } from "../../../base/edit.ts";
import { lineAt } from "../../../base/position.ts";
import { isOnWindows } from "../../../tables/releases/release.ts";
import { type HookSite, hookSites } from "../../../workspace/hook_sites.ts";
import type { Problem, Rule } from "../../rule.ts";
import { guarded, SOUND_SCRIPT, startedScripts } from "./_hooks.ts";

const DIRECT = '"${CLAUDE_PLUGIN_ROOT}/hooks/check.sh"';

export const hookScriptCrlf: Rule<HookSite> = {
  id: "hook-script-crlf",
  title: "Hook script has Windows line endings",
  severity: "error",
  summary: "A hook script whose CRLF line endings break it on Linux and macOS.",
  why: "The carriage return becomes part of the interpreter's name in a `#!` line, and of the last word on each line " +
    "of a shell script. The hook fails, and the call goes ahead unchecked.",
  bad: guarded(DIRECT, { "hooks/check.sh": "#!/bin/sh\r\ncat >/dev/null\r\n" }),
  good: guarded(`sh ${DIRECT}`, SOUND_SCRIPT),
  subjects: hookSites,
  *check(site, release): Generator<Problem> {
    for (const { script: { interpreter }, file } of startedScripts(site, release)) {
      const text = file.text ?? "";
      if (!text.includes("\r\n") || isOnWindows(release)) continue;
      const shebang = !interpreter && /^#![^\n]*\r\n/.test(text);
      // A comment at the end of a line swallows the carriage return.
      const garbled = interpreter?.endsWith("sh") &&
        text.split("\n").some((line) => line.endsWith("\r") && !/(?:^|\s)#/.test(line));
      if (!shebang && !garbled) continue;
      yield {
        file,
        extent: lineAt(text, 0),
        message: shebang
          ? "This hook script cannot start on Linux or macOS: its `#!` line ends in CRLF"
          : "A shell on Linux or macOS misreads this hook script: its lines end in CRLF",
        help: "save it with LF, and pin that with `eol=lf` in .gitattributes",
        severity: shebang ? "error" : "warning",
        fix: unsafeFix(
          ...[...text.matchAll(/\r(?=\n)/g)].map(({ index }) => ({ start: index, end: index + 1, text: "" })),
        ),
      };
    }
  },
};
