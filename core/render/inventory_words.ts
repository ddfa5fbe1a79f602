import { sameData } from "../base/same_data.ts";
import { clip, code } from "../base/text.ts";
import { valueAt } from "../base/values.ts";
import type { ListedAgent } from "../queries/agents.ts";
import type { InventoryDifference } from "../queries/inventory/changes.ts";
import type {
  InventoryComponent,
  InventoryEntry,
  ListedHook,
  ListedLspServer,
  ListedMcpServer,
  ListedSkill,
} from "../queries/inventory/entries.ts";
import { splitDualCommand } from "../syntax/dual_command.ts";

/** An entry of any component. */
type AnyEntry =
  & InventoryEntry
  & Partial<Omit<ListedAgent & ListedSkill & ListedHook & ListedMcpServer & ListedLspServer, keyof InventoryEntry>>;

/** What a list is called, and one of its entries. */
export const HEADINGS: Readonly<Record<InventoryComponent, { readonly many: string; readonly one: string }>> = {
  agents: { many: "agents", one: "agent" },
  skills: { many: "skills and commands", one: "skill" },
  hooks: { many: "hooks", one: "hook" },
  mcpServers: { many: "MCP servers", one: "MCP server" },
  lspServers: { many: "language servers", one: "language server" },
  outputStyles: { many: "output styles", one: "output style" },
};

/** How to say that a field has its value. */
const CLAUSES: { readonly [Key in keyof AnyEntry]?: (entry: AnyEntry) => string } = {
  file: ({ file, scope }) => `it comes from ${file ?? scope}`,
  description: ({ description }) => `its description is "${clip(description!, 60)}"`,
  tools: ({ tools }) => tools ? `it has the tools: ${tools.join(", ") || "none"}` : "it has every tool",
  displayName: ({ displayName }) => `the menu shows /${displayName}`,
  invocable: ({ invocable }) => invocable ? "it is a slash command" : "it is not a slash command",
  modelInvocable: ({ modelInvocable }) => `Claude is ${modelInvocable ? "" : "not "}told of it at start-up`,
  type: ({ type }) => `its type is ${type}`,
  needsApproval: ({ needsApproval }) => needsApproval ? "it needs approval" : "it needs no approval",
  extensions: ({ extensions }) => `it handles ${extensions!.join(", ")}`,
};

/** What sets an entry apart from a plain one of its kind. */
export function remarksOn(entry: InventoryEntry): string[] {
  const plain = { displayName: entry.id, invocable: true, modelInvocable: true, needsApproval: false, extensions: [] };
  const type = valueAt(entry, "event") ? "command" : "stdio";
  return clausesAgainst({ ...entry, ...plain, type }, entry);
}

/** The entry, such as `command kit:pr`, and what there is to say of it. */
export function describeDifference(
  { component, before, after, reason = "" }: InventoryDifference,
): { what: string; detail: string } {
  const { id, kind, runs, file, scope }: AnyEntry = (after ?? before)!;
  const what = `${kind ?? HEADINGS[component].one} ${id}${runs ? ` ${wholeCommand(runs)}` : ""}`;
  if (!after) return { what, detail: reason };
  if (!before) return { what, detail: file ?? (scope === "builtin" ? "built in" : "from a flag") };
  const was: AnyEntry = before;
  const tools = sameData(was.tools, valueAt(after, "tools"))
    ? ""
    : ` (in place of ${was.tools?.join(", ") ?? "every tool"})`;
  return { what, detail: clausesAgainst(before, after, { tools }).join("; ") };
}

/** A change may lie in either half of a command for both shells, so neither is left out. */
function wholeCommand(command: string): string {
  const halves = splitDualCommand(command);
  return halves ? `${code(halves.sh)} (in PowerShell ${code(halves.powerShell)})` : code(command);
}

function clausesAgainst(other: AnyEntry, entry: AnyEntry, endings: Readonly<Record<string, string>> = {}): string[] {
  return Object.entries(CLAUSES)
    .filter(([key]) => key in entry && !sameData(valueAt(entry, key), valueAt(other, key)))
    .map(([key, clause]) => clause(entry) + (endings[key] ?? ""));
}
