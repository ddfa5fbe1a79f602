import template from "../../../templates/apply/block.md" with { type: "text" };
import { UsageError } from "../../base/errors.ts";
import { relative } from "../../base/path.ts";
import { editableText, type Places } from "../../generate/apply_places.ts";
import { guardSetup, loweringFor } from "../../generate/derived/derive.ts";
import { guardConfig } from "../../generate/derived/guard.ts";
import { fill } from "../../generate/files.ts";
import type { Spec } from "../../generate/spec/spec.ts";
import { delegationRules } from "../../guard/delegation.ts";
import { claudeFilesIn, instructionFilesIn, rulesIn } from "../../model/instructions/folders.ts";
import type { Entry } from "../../source/entry.ts";
import { findBlock, isEdited, says, withBlock, withoutBlock } from "./block.ts";

/** What becomes of an instruction file. */
export interface InstructionsEdit {
  readonly file: Entry;
  /** `undefined` removes it. */
  readonly text: string | undefined;
  /** Whether the file is one that Muster created. */
  readonly created: boolean;
  readonly notes: readonly string[];
}

/** What a plugin's block is to be. */
export interface BlockRequest {
  readonly name: string;
  /** The name that the plugin was last applied under. */
  readonly formerName: string;
  /** `undefined` keeps a block current, if there is one. */
  readonly wanted: boolean | undefined;
  readonly body: () => string;
  /** Whether the record says that Muster created the scope's instruction file. */
  readonly created: boolean;
  /** Absent for the user's own file, which has no bearing on `AGENTS.md`. */
  readonly project?: Entry;
}

/** The text of a plugin's block: its delegation rules as the guard prints them, and what a compaction must keep. */
export function blockBody(plugin: Entry, spec: Spec): string {
  const file = plugin.at("delegation.md");
  if (file.text === undefined) throw new UsageError(`cannot read ${file.path}, which contains the delegation rules`);
  if (file.text.includes("<!-- muster:")) {
    throw new UsageError(`${file.path} contains a "<!-- muster:" marker. Remove it`);
  }
  const { roles } = guardConfig(guardSetup(spec, loweringFor(plugin, spec)));
  return fill(template.replaceAll("\r\n", "\n"), { rules: delegationRules(file.text, roles) }).trim();
}

/** Adds, renews or removes a plugin's block. `undefined` when there is none, and none is wanted. */
export function editInstructions({ instructions }: Places, request: BlockRequest): InstructionsEdit | undefined {
  const { name, formerName, wanted, project } = request;
  const blockIn = ({ path, text = "" }: Entry) => findBlock(path, text, name) ?? findBlock(path, text, formerName);
  const file = instructions.find(blockIn) ?? instructions.find(({ stat }) => stat) ?? instructions[0];
  const block = blockIn(file);
  if (!block && !wanted) return undefined;
  const before = editableText(file);
  const created = before === undefined || (request.created && file === instructions[0]);
  const imports = created && project ? fallbackFiles(project, file) : [];
  const bodyNow = (): string => [...imports.map((path) => `@${path}`), request.body()].join("\n\n");
  if (block && isEdited(block, () => unlessRefused(bodyNow))) {
    const advice = wanted === false
      ? "Delete it by hand"
      : "Move the change to delegation.md, delete the block and use --claude-md again";
    return {
      file,
      text: before,
      created,
      notes: [`The block in ${file.path} was edited, so it is left as it is. ${advice}.`],
    };
  }
  if (wanted === false) {
    const text = withoutBlock(before!, block!);
    return { file, text: created && text === "" && !file.stat?.link ? undefined : text, created, notes: [] };
  }
  if (before === undefined && project) refuseToHideAgentsMd(project, file);
  const body = bodyNow();
  if (block && name === formerName && says(block, body)) return { file, text: before, created, notes: [] };
  const notes = before !== undefined
    ? []
    : imports.map((path) =>
      `The block imports ${path}, which Claude Code would no longer load by itself once there is a ${file.name}.`
    );
  return { file, text: withBlock(before ?? "", block, name, body), created, notes };
}

/** A removal must work with a plugin that is gone or no longer valid. */
function unlessRefused(body: () => string): string | undefined {
  try {
    return body();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
  }
}

/** The files that load only while a project has no CLAUDE file. See the case `context/agents-md-fallback`. */
function fallbackFiles(folder: Entry, ours: Entry): string[] {
  return hasClaudeFile(folder, ours) ? [] : agentsMdIn(folder).map(({ path }) => relative(folder.path, path));
}

/** An import from above the project needs each person's approval. */
function refuseToHideAgentsMd(project: Entry, ours: Entry): void {
  const above = [...project.upwards()].slice(1);
  if (hasClaudeFile(project, ours) || above.some((folder) => folder.at("CLAUDE.md").isFile)) return;
  const hidden = above.flatMap(agentsMdIn)[0];
  if (!hidden) return;
  throw new UsageError(
    `a new ${ours.path} would stop newer releases from loading ${hidden.path}. ` +
      `Leave out --claude-md or, to accept that, create the file yourself`,
  );
}

function agentsMdIn(folder: Entry): Entry[] {
  const others = [...claudeFilesIn(folder), ...rulesIn(folder)];
  return instructionFilesIn(folder).filter((file) => !others.includes(file));
}

/** A CLAUDE.local.md is one person's, so for the rest of the team it does not switch AGENTS.md off. */
function hasClaudeFile(folder: Entry, ours: Entry): boolean {
  return claudeFilesIn(folder).some((file) => file !== ours && file.name !== "CLAUDE.local.md");
}
