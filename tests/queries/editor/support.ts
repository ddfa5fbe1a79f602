import { applyEdits } from "../../../core/base/edit.ts";
import { runRules } from "../../../core/lint/run_rules.ts";
import { completionsAt, definitionsAt, hoverAt, referencesAt, renameAt } from "../../../core/queries/editor/mod.ts";
import { renderHover } from "../../../core/render/hover.ts";
import { sourceOf } from "../../support/findings.ts";

/** Marks the cursor in a file. */
export const CURSOR = "‸";

export const agent = (...lines) => `---\n${[...lines, "description: Does a job."].join("\n")}\n---\nDo it.\n`;

/** A plugin in `kit/`, in a project. */
export const KIT = {
  "kit/.claude-plugin/plugin.json": { name: "kit" },
  "kit/agents/review/sec.md": agent("name: security"),
  "kit/agents/lead.md": agent(),
  "kit/skills/tidy/SKILL.md": "---\ndescription: Tidies.\n---\nTidy.\n",
  "kit/.mcp.json": { mcpServers: { db: { command: "db-server" } } },
  ".claude/settings.json": "{}",
};

/** The arguments of a query about the one cursor in these files. `plain` has the files without it. */
export function asked(files, options = {}) {
  const texts = Object.entries(files).map((
    [path, body],
  ) => [path, typeof body === "string" ? body : JSON.stringify(body, null, 2)]);
  const [path, text] = texts.find(([, text]) => text.includes(CURSOR));
  const plain = { ...Object.fromEntries(texts), [path]: text.replace(CURSOR, "") };
  const run = runRules(sourceOf(plain), { target: "2.1.358", ...options });
  return { plain, args: [run, run.workspace.root.at(path), text.indexOf(CURSOR)] };
}

export const labels = (files, options) => completionsAt(...asked(files, options).args).map(({ label }) => label);

/** The file's text once a completion is accepted. */
export function completed(files, label, options) {
  const { args } = asked(files, options);
  const item = completionsAt(...args).find((each) => each.label === label);
  return item && applyEdits(args[1].text, [{ ...item.extent, text: item.text }]);
}

export function hovered(files, options) {
  const hover = hoverAt(...asked(files, options).args);
  return hover && renderHover(hover);
}

const shown = ({ file, extent }) => `${file.path.slice(1)} ${file.text.slice(extent.start, extent.end)}`.trim();
export const definitions = (files, options) => definitionsAt(...asked(files, options).args).map(shown);
export const references = (files, options) => referencesAt(...asked(files, options).args).map(shown);

/** The files after a rename, and its notes. */
export function renamed(files, name, options) {
  const { plain, args } = asked(files, options);
  const { edits, moves, notes } = renameAt(...args, name);
  const after = { ...plain };
  for (const { file, edits: own } of edits) after[file.path.slice(1)] = applyEdits(file.text, own);
  for (const { from, to } of moves) {
    after[to.path.slice(1)] = after[from.path.slice(1)];
    delete after[from.path.slice(1)];
  }
  return { before: plain, after, notes };
}
