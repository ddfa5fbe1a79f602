import { displayPath } from "../../base/path.ts";
import { code } from "../../base/text.ts";
import { asText, compareText, textAt, valueAt } from "../../base/values.ts";
import { actionOf } from "../../model/hooks/action.ts";
import type { NotLoaded } from "../../model/not_loaded.ts";
import type { ServerNotLoaded } from "../../model/servers/not_loaded.ts";
import type { SessionOptions } from "../../model/session/options.ts";
import { resolveSession } from "../../model/session/session.ts";
import { givenSettings } from "../../model/settings/files.ts";
import { whyIgnored } from "../../model/settings/flaws.ts";
import { Entry } from "../../source/entry.ts";
import type { Source } from "../../source/source.ts";
import type { Where } from "../../tables/releases/platforms.ts";
import type { Release } from "../../tables/releases/release.ts";
import { flattened, type ReleaseRange, spans } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";
import { listAgents } from "../agents.ts";
import type { Inventory, InventoryEntry, SkippedFile } from "./entries.ts";

/** A run of releases on which a session gets the same. */
export interface InventorySpan extends ReleaseRange, Where, Inventory {}

type Loss = Pick<NotLoaded, "file" | "reason">;

/**
 * Everything that a session gets, for each run of releases with the same answer.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 * import { memorySource, parseTarget } from "../../../mod.ts";
 *
 * const text = "---\ndescription: Tidies up.\n---\n";
 * const source = memorySource({ ".claude/commands/git/pr.md": text, ".claude/skills/tidy.md": text });
 * const [{ skills, skipped }] = inventory(source, parseTarget("latest"));
 * deepStrictEqual([skills[0].id, skipped[0].file], ["git:pr", ".claude/skills/tidy.md"]);
 * ```
 */
export function inventory(source: Source, target: Target, options: SessionOptions = {}): InventorySpan[] {
  const root = Entry.open(source);
  return spans(target, (release) => inventoryOn(root, options, release))
    .map(flattened);
}

/** The inventory on one release. */
export function inventoryOn(root: Entry, options: SessionOptions, release: Release): Inventory {
  const cwd = root.at(options.cwd ?? ".");
  const shown = (file: Entry): string => displayPath(cwd.path, file.path);
  const entry = ({ id, scope, file }: Omit<InventoryEntry, "file"> & { file?: Entry }): InventoryEntry => (
    { id, scope, file: file ? shown(file) : null }
  );
  const session = resolveSession(root, options, release);
  const { agents, skipped } = listAgents(session, cwd);
  const [skills, hooks, styles] = [session.skills(), session.hooks(), session.outputStyles()];
  const [mcp, lsp] = [session.mcpServers(), session.lspServers()];
  const losses: Loss[] = [
    ...ignoredSettings(cwd, options, release),
    ...skills.notLoaded.map(({ file, reason, skill }) => {
      const winner = skills.loaded.find(({ id }) => id === skill?.id)?.file;
      return { file, reason: winner ? reason.replace(winner.path, () => shown(winner)) : reason };
    }),
    ...hooks.notLoaded,
    ...mcp.notLoaded.map((loss) => naming("MCP server", loss)),
    ...lsp.notLoaded.map((loss) => naming("language server", loss)),
    ...styles.notLoaded,
  ];
  return {
    agents,
    skills: byId(skills.loaded.map((skill) => {
      const { displayName, kind, invocable, modelInvocable } = skill;
      return { ...entry(skill), displayName, kind, invocable, modelInvocable };
    })),
    hooks: byId(hooks.loaded.flatMap(({ event, matcher, scope, file, handlers }) =>
      handlers.map((handler) => ({
        ...entry({ id: matcher ? `${event}:${matcher}` : event, scope, file }),
        event,
        matcher: matcher || null,
        type: asText(valueAt(handler, "type")),
        runs: actionOf(handler),
      }))
    )),
    mcpServers: byId(mcp.loaded.map((server) => (
      { ...entry(server), type: textAt(server.config, "type") ?? "stdio", needsApproval: server.needsApproval }
    ))),
    lspServers: byId(lsp.loaded.map((server) => ({ ...entry(server), extensions: server.extensions }))),
    outputStyles: byId(styles.loaded.map(entry)),
    skipped: eachOnce([...skipped, ...losses.map(({ file, reason }) => ({ file: shown(file), reason }))]),
  };
}

function ignoredSettings(cwd: Entry, options: SessionOptions, release: Release): Loss[] {
  return givenSettings(cwd, options, release).flatMap((settings) =>
    whyIgnored(settings, release).flatMap(({ reason }) =>
      settings.file ? [{ file: settings.file, reason: `Claude Code ignores the whole file: ${reason}` }] : []
    )
  );
}

function naming(noun: string, { file, server, reason }: ServerNotLoaded): Loss {
  return { file, reason: server ? `the ${noun} ${code(server.name)} does not load: ${reason}` : reason };
}

function byId<T extends InventoryEntry>(entries: T[]): T[] {
  return entries.sort((a, b) => compareText(a.id, b.id));
}

function eachOnce(files: readonly SkippedFile[]): SkippedFile[] {
  return [...new Map(files.map((one) => [`${one.file}\0${one.reason}`, one])).values()]
    .sort((a, b) => compareText(a.file, b.file));
}
