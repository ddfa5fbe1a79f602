import { lineAt } from "../../../base/position.ts";
import { code } from "../../../base/text.ts";
import { valueAt } from "../../../base/values.ts";
import { loweringFor } from "../../../generate/derived/derive.ts";
import { mergeHooks } from "../../../generate/derived/hooks.ts";
import { policyFiles } from "../../../generate/derived/policy_files.ts";
import { offsetIn } from "../../../generate/spec/parse.ts";
import type { KeyPath } from "../../../generate/spec/shape.ts";
import { hasGuard, SPEC_FILE } from "../../../generate/spec/spec.ts";
import { specIn } from "../../../workspace/stated_target.ts";
import type { Problem, Rule } from "../../rule.ts";
import { agent, plugin } from "../_examples.ts";

const withSpec = (glob: string, event: string): Record<string, string> =>
  plugin({
    "agents/review/sec.md": agent("sec"),
    [SPEC_FILE]:
      `name: kit\ndeny:\n  - Agent(${glob})\nhooks:\n  ${event}:\n    - hooks: [{ type: command, command: "true" }]\n`,
  });

export const specLeftOut: Rule = {
  id: "spec-left-out",
  title: "Part of muster.yaml is left out",
  severity: "warning",
  summary: "A rule, setting or hook in `muster.yaml` that is left out of the derived files.",
  why:
    "Derived files must work on every release of the target. A hook, rule or setting that would make one release ignore the whole " +
    "file is left out for all of them, and a glob that matches no agent gives no rule.",
  bad: withSpec("kit:experimental:*", "DirectoryAdded"),
  good: withSpec("kit:review:*", "Stop"),
  subjects: ({ specFolders }) => specFolders.map((folder) => ({ file: folder.at(SPEC_FILE) })),
  *check({ file }) {
    const spec = specIn(file.parent!)!;
    const lowering = loweringFor(file.parent!, spec);
    const { target } = lowering;
    const at = (...path: KeyPath): Pick<Problem, "file" | "extent"> => {
      const start = offsetIn(file.text!, path);
      return { file, extent: { start, end: lineAt(file.text!, start).end } };
    };
    const help = "raise `target` to releases that accept it, or remove it";
    for (const { path, name, releases, flaw } of policyFiles(spec, lowering).leftOut) {
      if (!releases) {
        const message = `${code(name)} matches no agent, so it has no effect yet`;
        yield {
          ...at(...path),
          message,
          help: "compare it with the ids that `muster agents` lists",
          severity: "note",
          isAbsence: true,
        };
        continue;
      }
      const message = `${
        code(name)
      } is left out, because it would make a target release ignore the whole settings file`;
      yield flaw
        ? { ...at(...path), message: `${message}: ${flaw.reason}`, help: flaw.help }
        : { ...at(...path), message, help, severity: "note" };
    }
    for (const [name, { agents }] of Object.entries(spec.mcp ?? {})) {
      if (!agents || hasGuard(spec)) continue;
      yield {
        ...at("mcp", name, "agents"),
        message: `Every agent can call the MCP server ${code(name)}, because only the guard enforces \`agents\``,
        help: "set `guard.enabled` to true, or remove `agents`",
      };
    }
    const handlers = (groups: readonly unknown[] = []): number =>
      groups.flatMap((group) => valueAt(group, "hooks")).length;
    for (const [event, groups] of Object.entries(spec.hooks)) {
      if (handlers(Object.values(mergeHooks({}, { [event]: groups }, target).hooks)[0]) === handlers(groups)) continue;
      const message = `Hooks on ${
        code(event)
      } are left out, because they would make a target release ignore all the other hooks`;
      yield { ...at("hooks", event), message, help };
    }
  },
};
