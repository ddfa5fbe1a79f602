import { once } from "../../../base/once.ts";
import { lineAt } from "../../../base/position.ts";
import { code } from "../../../base/text.ts";
import { valueAt } from "../../../base/values.ts";
import { lowerDenyRules } from "../../../generate/derived/deny.ts";
import { mergeHooks } from "../../../generate/derived/hooks.ts";
import { offsetIn } from "../../../generate/spec/parse.ts";
import type { KeyPath } from "../../../generate/spec/shape.ts";
import { SPEC_FILE } from "../../../generate/spec/spec.ts";
import type { Entry } from "../../../source/entry.ts";
import { parseTarget } from "../../../tables/releases/target.ts";
import { BUILTIN_IDS, knownIds } from "../../../workspace/agents.ts";
import { specIn } from "../../../workspace/stated_target.ts";
import type { Problem, Rule } from "../../rule.ts";
import { agent, plugin } from "../_examples.ts";

const withSpec = (glob: string, event: string): Record<string, string> =>
  plugin({
    "agents/review/sec.md": agent("sec"),
    [SPEC_FILE]:
      `name: kit\ndeny:\n  - Agent(${glob})\nhooks:\n  ${event}:\n    - hooks: [{ type: command, command: "true" }]\n`,
  });

const targetOf = once((folder: Entry) => parseTarget(specIn(folder)!.target));

export const specLeftOut: Rule = {
  id: "spec-left-out",
  title: "Part of muster.yaml is left out",
  severity: "warning",
  summary: "A rule or hook in `muster.yaml` that is left out of the derived files.",
  why:
    "Derived files must work on every release of the target. A hook or rule that would make one release ignore the whole " +
    "file is left out for all of them, and a glob that matches no agent gives no rule.",
  bad: withSpec("kit:experimental:*", "DirectoryAdded"),
  good: withSpec("kit:review:*", "Stop"),
  subjects: ({ specFolders }) => specFolders.map((folder) => ({ file: folder.at(SPEC_FILE) })),
  *check({ file }, release, workspace) {
    const spec = specIn(file.parent!)!;
    const target = targetOf(file.parent!);
    const at = (...path: KeyPath): Pick<Problem, "file" | "extent"> => {
      const start = offsetIn(file.text!, path);
      return { file, extent: { start, end: lineAt(file.text!, start).end } };
    };
    const help = "raise `target` to releases that accept it, or remove it";
    for (const [index, text] of spec.deny.entries()) {
      const isGlob = /^(Agent|Task)\(.*\*/.test(text);
      const ids = isGlob
        ? knownIds(workspace, release).filter((id) => id.startsWith(`${spec.name}:`) || BUILTIN_IDS.includes(id))
        : [];
      if (lowerDenyRules({ ...spec, deny: [text] }, target, ids).rules.length > 0) continue;
      yield isGlob
        ? {
          ...at("deny", index),
          message: `${code(text)} matches no agent, so it denies nothing yet`,
          help: "compare it with the ids that `muster agents` lists",
          severity: "note",
        }
        : {
          ...at("deny", index),
          message: `${code(text)} is left out, because it would make a target release ignore the whole settings file`,
          help,
          severity: "note",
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
