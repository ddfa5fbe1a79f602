import { ESTIMATE_METHOD, resolveContext } from "../../core/queries/mod.ts";
import { renderContext } from "../../core/render/mod.ts";
import { type Command, examples, formatOption, repeatable } from "../command.ts";
import { disk } from "../disk.ts";
import { addSessionFlags, readSessionFlags, type SessionFlags } from "../session_flags.ts";
import { palette, print, printJson, width } from "../terminal.ts";

interface Flags extends SessionFlags {
  readonly format: string;
  readonly all?: boolean;
  readonly ignore?: string[];
}

export function define(command: Command): void {
  command.argument("[dir]", "where the session starts; a plugin folder stands for --plugin-dir", ".");
  addSessionFlags(command, "show what this subagent is told: its full id, or a tail that only one agent has")
    .option("--all", "list every agent, skill and difference, not only the largest")
    .option("--ignore <glob>", "leave out the files there that load on demand (repeatable)", repeatable)
    .addOption(formatOption())
    .addHelpText(
      "after",
      examples(
        "context",
        "context . --plugin-dir ../team-kit --agent reviewer",
        'context --target "last 30" --format json',
      ),
    )
    .action(run);
}

function run(dir: string, { agent: subagent, ...flags }: Flags): void {
  const { session, target } = readSessionFlags(dir, flags);
  const spans = resolveContext(disk, target, { ...session, subagent, ignore: flags.ignore });
  const { cwd, home } = session;
  if (flags.format === "json") printJson({ spans, estimate: ESTIMATE_METHOD });
  else print(renderContext(spans, { palette: palette(), width: width(), cwd, home, all: flags.all }));
}
