import { sameData } from "../base/same_data.ts";
import { code } from "../base/text.ts";
import { isRecord, valueAt } from "../base/values.ts";
import { SPEC_FILE } from "../generate/spec/spec.ts";
import { CONCURRENCY_VARIABLE, DEPTH_VARIABLE } from "../tables/gates/limits.ts";
import { jsonIn } from "./drift.ts";

/** Where one change to a derived file belongs. */
export interface Advice {
  /** The key of the spec, such as `limits.depth`. Absent when the spec has none for it. */
  readonly key?: string;
  /** What to do, for people to read. */
  readonly text: string;
}

/** A row: the start of a path in the file's JSON, and the spec's key for it or what to do instead. */
type Home = readonly [path: string, home: string | { readonly instead: string }];

const SETTINGS: readonly Home[] = [
  ["permissions.deny", "deny"],
  ["permissions.ask", "ask"],
  ["permissions.allow", "allow"],
  [`env.${DEPTH_VARIABLE}`, "limits.depth"],
  [`env.${CONCURRENCY_VARIABLE}`, "limits.concurrent"],
  ["env", "env"],
  ["agent", "main"],
  ["hooks", "hooks"],
  ["extraKnownMarketplaces", "repository"],
  ["enabledPlugins", "repository"],
];

const HOMES: Readonly<Record<string, readonly Home[]>> = {
  ".claude-plugin/plugin.json": [
    ["name", "name"],
    ["version", "version"],
    ["description", "description"],
    ["author", "owner"],
    ["engines", "target"],
    ["", "manifest"],
  ],
  ".claude-plugin/marketplace.json": [
    ["owner", "owner"],
    ["metadata.description", "description"],
    ["", { instead: "to keep a marketplace of your own, give its name as `marketplace`" }],
  ],
  "hooks/hooks.json": [["hooks", "hooks"], ["", "hooksFile"]],
  "hooks/guard.json": [
    ["name", "name"],
    ["deniedAgents", "deny"],
    ["depth", "limits.depth"],
    ["servers", "mcp"],
    ["relay", "guard.relay"],
    ["roles", { instead: "roles come from the files in agents/ and their descriptions" }],
    ["", { instead: "the guard does not read it" }],
  ],
  ".mcp.json": [["", "mcp"]],
  "settings.json": [["agent", "main"], ["", "settings"]],
  "settings/project.json": [...SETTINGS, ["", "settings"]],
  "settings/managed.json": [...SETTINGS, ["", "managed"]],
};

/** Where the changes belong that set a derived file apart from what the spec gives. */
export function adviceFor(path: string, wanted: string, found: string): Advice[] {
  if (/^<{7} /m.test(found)) return [{ text: `it contains a merge conflict: merge only ${SPEC_FILE} and agents/` }];
  const [ours, theirs] = [jsonIn(wanted), jsonIn(found)];
  if (ours === undefined ? wanted.trim() === found.trim() : sameData(ours, theirs)) {
    return [{ text: "only its layout differs: keep formatters away from derived files" }];
  }
  if (path.startsWith("commands/")) {
    const text =
      `to keep a command of your own here, give Muster's another name under \`guard.doctor\` in ${SPEC_FILE}`;
    return [{ key: "guard.doctor", text }];
  }
  if (!Object.hasOwn(HOMES, path)) {
    return [{
      text: "Muster generates this whole file, and muster.yaml has no key for changes to it: use a file of your own.",
    }];
  }
  if (!isRecord(theirs)) return [{ text: `it is no longer a JSON object; its content comes from ${SPEC_FILE}` }];
  return changedPaths(ours, theirs).map((changed) => {
    const [, home] = HOMES[path].find(([start]) => start === "" || `${changed}.`.startsWith(`${start}.`))!;
    const subject = `the change to ${code(changed)}`;
    return typeof home === "string"
      ? { key: home, text: `${subject} belongs under ${code(home)} in ${SPEC_FILE}` }
      : { text: `${subject} has no place in ${SPEC_FILE}: ${home.instead}` };
  });
}

/** The dotted paths, two keys deep at most, at which two values differ. */
function changedPaths(a: unknown, b: unknown, above: readonly string[] = []): string[] {
  if (sameData(a, b)) return [];
  const keys = Object.keys({ ...isRecord(a) && a, ...isRecord(b) && b });
  if (above.length === 2 || keys.length === 0) return [above.join(".")];
  return keys.flatMap((key) => changedPaths(valueAt(a, key), valueAt(b, key), [...above, key]));
}
