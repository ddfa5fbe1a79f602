import { type Palette, PLAIN, type PrettyOptions } from "../base/palette.ts";
import { clip, code, count, printable } from "../base/text.ts";
import { groupBy } from "../base/values.ts";
import { suggestId } from "../model/agents/lookup.ts";
import type { AgentSpan, ListedAgent } from "../queries/agents.ts";
import { formatRanges } from "../tables/releases/spans.ts";
import { otherPlatformLines, partByPlatform } from "./other_platforms.ts";

interface Row {
  readonly branch: string;
  readonly label: string;
  readonly agent?: ListedAgent;
}

/** The newest span as a tree, then what differs on each earlier one. */
export function renderAgents(
  all: readonly AgentSpan[],
  { palette = PLAIN, width = 120 }: PrettyOptions = {},
): string {
  const parts = partByPlatform(all, (span, base) => differences(span, base, palette));
  const spans = parts.main;
  const newest = spans[spans.length - 1];
  const lines = [palette.bold(`${count(newest.agents.length, "agent")} on ${formatRanges([newest])}${parts.suffix}`)];
  for (const [scope, agents] of groupBy(newest.agents, ({ scope }) => scope)) {
    const rows = scope === "plugin" ? namespaceRows(agents, 0, "") : leafRows(agents, "");
    lines.push("", palette.cyan(scope), ...layOut(rows, palette, width));
  }
  if (newest.skipped.length > 0) {
    lines.push(
      "",
      palette.yellow("not loaded"),
      ...newest.skipped.map(({ file, reason }) => printable(`  ${file}: ${reason}`)),
    );
  }
  if (newest.main) lines.push("", mainLine(newest));
  for (const span of spans.slice(0, -1).reverse()) {
    lines.push(
      "",
      palette.bold(`On ${formatRanges([span])}, compared with ${newest.to}`),
      ...differences(span, newest, palette),
    );
  }
  return [...lines, ...otherPlatformLines(parts, palette)].join("\n");
}

function leafRows(agents: readonly ListedAgent[], indent: string, more = false): Row[] {
  return agents.map((agent, index) => ({
    branch: indent + (more || index < agents.length - 1 ? "├─ " : "└─ "),
    label: agent.id,
    agent,
  }));
}

function namespaceRows(agents: readonly ListedAgent[], depth: number, indent: string): Row[] {
  const isLeaf = ({ id }: ListedAgent): boolean => id.split(":").length === depth + 1;
  const folders = [...groupBy(agents.filter((agent) => !isLeaf(agent)), ({ id }) => id.split(":")[depth])];
  return [
    ...leafRows(agents.filter(isLeaf), indent, folders.length > 0),
    ...folders.flatMap(([label, below], index) => {
      const last = index === folders.length - 1;
      return [
        { branch: indent + (last ? "└─ " : "├─ "), label },
        ...namespaceRows(below, depth + 1, indent + (last ? "   " : "│  ")),
      ];
    }),
  ];
}

function layOut(rows: readonly Row[], palette: Palette, width: number): string[] {
  const length = ({ branch, label }: Row): number => branch.length + printable(label).length;
  const column = rows.reduce((widest, row) => Math.max(widest, Math.min(length(row), width * 0.6 | 0)), 0) + 2;
  return rows.map((row) => {
    const label = printable(row.label);
    if (!row.agent) return palette.dim(row.branch + label);
    const padding = Math.max(column - length(row), 2);
    const room = Math.max(width - length(row) - padding, 20);
    const description = clip(printable(row.agent.description.replace(/\s+/g, " ").trim()), room);
    return palette.dim(row.branch) + label + (description && " ".repeat(padding) + palette.dim(description));
  });
}

function mainLine({ main, agents }: AgentSpan): string {
  if (!main) return "main agent: none";
  if (main.id !== undefined) return printable(`main agent: ${main.id}`);
  const consequence = main.outcome === "exit" ? "the session exits with 1" : "the session runs the default prompt";
  const suggestion = suggestId(main.asked, agents.map(({ id }) => id));
  return printable(
    `main agent: ${code(main.asked)} is not found, so ${consequence}${suggestion ? `; try ${code(suggestion)}` : ""}`,
  );
}

function differences(span: AgentSpan, newest: AgentSpan, palette: Palette): string[] {
  const own = new Map(span.agents.map((agent) => [agent.id, agent]));
  const reference = new Map(newest.agents.map((agent) => [agent.id, agent]));
  const lines: string[] = [];
  const add = (mark: string, text: string): number => lines.push(`  ${mark} ${printable(text)}`);
  for (const id of reference.keys()) if (!own.has(id)) add(palette.red("-"), id);
  for (const agent of span.agents) {
    const other = reference.get(agent.id);
    if (!other) add(palette.green("+"), `${agent.id} (${agent.file ?? agent.scope})`);
    else if (other.file !== agent.file) add(palette.yellow("~"), `${agent.id} comes from ${agent.file ?? agent.scope}`);
    else {
      if (other.description !== agent.description) {
        add(palette.yellow("~"), `${agent.id} is described as "${clip(agent.description, 60)}"`);
      }
      if (JSON.stringify(other.tools) !== JSON.stringify(agent.tools)) {
        add(
          palette.yellow("~"),
          `${agent.id} has ${agent.tools ? `the tools: ${agent.tools.join(", ") || "none"}` : "every tool"}`,
        );
      }
    }
  }
  const known = new Set(newest.skipped.map(({ file, reason }) => `${file}: ${reason}`));
  for (const { file, reason } of span.skipped) {
    if (!known.has(`${file}: ${reason}`)) add(palette.yellow("!"), `${file}: ${reason}`);
  }
  if (mainLine(span) !== mainLine(newest)) add(palette.yellow("~"), mainLine(span));
  return lines;
}
