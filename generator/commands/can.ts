import { can } from "../../core/queries/mod.ts";
import { renderCan } from "../../core/render/mod.ts";
import { type Command, examples, formatOption, InvalidArgumentError } from "../command.ts";
import { disk } from "../disk.ts";
import { addSessionFlags, readSessionFlags, type SessionFlags } from "../session_flags.ts";
import { palette, print, printJson } from "../terminal.ts";

interface Flags extends SessionFlags {
  readonly permissionMode?: string;
  readonly as?: string;
  readonly parameter?: Record<string, string>;
  readonly format: string;
}

export function define(command: Command): void {
  command
    .argument("<call>", "a tool call, spelt as a rule is: Bash(git push -f), Read(.env), mcp__server__tool")
    .argument("[dir]", "where the session starts; a plugin folder stands for --plugin-dir", ".")
    .option("--permission-mode <mode>", "the session's mode (default: defaultMode in the settings, or default)")
    .option("--as <agent>", "the subagent that makes the call")
    .option("--parameter <name=value>", "another key of the tool's input, such as model=opus (repeatable)", parameter);
  addSessionFlags(command)
    .addOption(formatOption())
    .addHelpText(
      "after",
      "\nNothing is run, and the exit code is 0 for any answer.\n" + examples(
        'can "Bash(git push origin main --force)"',
        'can "Read(api/.env)" --target "last 30"',
        'can "Write(src/app.ts)" --as reviewer --permission-mode acceptEdits',
      ),
    )
    .action(run);
}

function run(call: string, dir: string, flags: Flags): void {
  const { session, target } = readSessionFlags(dir, flags);
  const { permissionMode, as, parameter: parameters } = flags;
  const spans = can(disk, target, call, { ...session, permissionMode, as, parameters });
  if (flags.format === "json") printJson({ spans });
  else print(renderCan(spans, { palette: palette() }));
}

function parameter(text: string, previous: Flags["parameter"]): Flags["parameter"] {
  const [, name, value] = /^(\w+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Write a name, = and a value, as in model=opus.");
  return { ...previous, [name]: value };
}
