import { groupBy } from "../base/values.ts";
import { formatWhere } from "../tables/releases/platforms.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { RawFinding } from "./evaluate.ts";

/** Several marketplace entries may load one file. A fault in it is then reported for the first of them only. */
export function oncePerSharedFile(findings: readonly RawFinding[], { plugins }: Workspace): readonly RawFinding[] {
  const shared = new Map([...groupBy(plugins, ({ folder }) => folder)].filter(([, { length }]) => length > 1));
  if (shared.size === 0) return findings;
  const groups = groupBy(findings, (finding) => {
    const { rule, file, extent, message, severity } = finding;
    const names = [...file.upwards()].flatMap((folder) => shared.get(folder) ?? []).map(({ name }) => name);
    if (names.length === 0) return finding;
    const unnamed = message.replace(/[\w.-]+(?=[:`]| plugin)/g, (word) => names.includes(word) ? "" : word);
    return [rule, severity, file.path, extent?.start, unnamed, formatWhere(finding)].join("\0");
  });
  return [...groups.values()].map(([first]) => first);
}
