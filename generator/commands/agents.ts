import { resolveAgents } from "../../core/queries/mod.ts";
import { renderAgents } from "../../core/render/mod.ts";
import { type Command, examples, formatOption } from "../command.ts";
import { disk } from "../disk.ts";
import { addSessionFlags, noteMarketplace, readSessionFlags, type SessionFlags } from "../session_flags.ts";
import { palette, print, printJson, width } from "../terminal.ts";

export function define(command: Command): void {
  addSessionFlags(command.argument("[dir]", "where the session starts; a plugin folder stands for --plugin-dir", "."))
    .addOption(formatOption())
    .addHelpText(
      "after",
      examples("agents team-kit", 'agents . --plugin-dir ../team-kit --target ">=2.1.85" --format json'),
    )
    .action(run);
}

function run(dir: string, flags: SessionFlags & { format: string }): void {
  const { session, target } = readSessionFlags(dir, flags);
  const spans = resolveAgents(disk, target, session);
  if (flags.format === "json") printJson({ spans });
  else print(renderAgents(spans, { palette: palette(), width: width() }));
  noteMarketplace(dir, session);
}
