import { inventoryChanges } from "../../core/queries/mod.ts";
import { inventory } from "../../core/queries/mod.ts";
import { renderInventory } from "../../core/render/mod.ts";
import { renderInventoryMarkdown } from "../../core/render/mod.ts";
import { type Command, examples, formatOption } from "../command.ts";
import { disk } from "../disk.ts";
import { addSessionFlags, noteMarketplace, readSessionFlags, type SessionFlags } from "../session_flags.ts";
import { pastOf } from "../past_files.ts";
import { palette, print, printJson, width } from "../terminal.ts";

interface Flags extends SessionFlags {
  format: string;
  since?: string;
}

export function define(command: Command): void {
  addSessionFlags(command.argument("[dir]", "where the session starts; a plugin folder stands for --plugin-dir", "."))
    .option("--since <ref>", "also list what was gained, lost or changed since this git commit")
    .addOption(formatOption("markdown"))
    .addHelpText(
      "after",
      examples("inventory team-kit", 'inventory . --target "last 30" --since origin/main --format markdown'),
    )
    .action(run);
}

function run(dir: string, flags: Flags): void {
  const { format, since } = flags;
  const { session, target } = readSessionFlags(dir, flags);
  const changes = since === undefined
    ? undefined
    : inventoryChanges(pastOf(session.cwd!, since).source, disk, target, session);
  const spans = inventory(disk, target, session);
  if (format === "json") printJson({ spans, changes });
  else if (format === "markdown") print(renderInventoryMarkdown(spans, { changes, since }));
  else print(renderInventory(spans, { palette: palette(), width: width(), changes, since }));
  noteMarketplace(dir, session);
}
