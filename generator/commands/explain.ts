import { explainAgent } from "../../core/queries/mod.ts";
import { renderExplanation } from "../../core/render/mod.ts";
import { type Command, examples, formatOption } from "../command.ts";
import { disk } from "../disk.ts";
import { addSessionFlags, readSessionFlags, type SessionFlags } from "../session_flags.ts";
import { palette, print, printJson, width } from "../terminal.ts";

export function define(command: Command): void {
  command
    .argument("<id>", "the agent's full id, the end of an id that only one agent has, or fork")
    .argument("[dir]", "where the session starts; a plugin folder stands for --plugin-dir", ".");
  addSessionFlags(command)
    .addOption(formatOption())
    .addHelpText(
      "after",
      examples("explain team-kit:review:reviewer team-kit", 'explain Explore --target ">=2.1.85" --format json'),
    )
    .action(run);
}

function run(id: string, dir: string, flags: SessionFlags & { format: string }): void {
  const { session, target } = readSessionFlags(dir, flags);
  const explanation = explainAgent(disk, target, id, session);
  if (flags.format === "json") printJson(explanation);
  else print(renderExplanation(explanation, { palette: palette(), width: width() }));
}
