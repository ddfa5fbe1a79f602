import { Buffer } from "node:buffer";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import { textAt, UsageError } from "../../core/base/mod.ts";
import { Entry } from "../../core/source/mod.ts";
import { judgingFolder, mayBeChecked } from "../../core/workspace/mod.ts";
import { type Command, dryRunOption, examples, Option } from "../command.ts";
import { absolute, disk } from "../disk.ts";
import type { HookFlags } from "../edit_hook.ts";
import { printJson, tellError } from "../terminal.ts";

export function define(command: Command): void {
  command.argument("[dir]", "with --install or --remove: the project", ".")
    .addOption(new Option("--install", "add the hook to the project's .claude/settings.local.json").conflicts("remove"))
    .option("--remove", "take the hook out again")
    .option("--user", "use your own settings.json instead, for every project")
    .addOption(dryRunOption())
    .addHelpText(
      "after",
      "\nWith neither --install nor --remove, this is the hook itself: Claude Code runs it after Edit and Write.\n" +
        examples("on-edit --install", "on-edit --install --user", "on-edit --remove"),
    )
    .action(run);
}

async function run(dir: string, flags: HookFlags): Promise<void> {
  if (flags.install || flags.remove) return (await import("../edit_hook.ts")).switchHook(dir, flags);
  if (process.stdin.isTTY) throw new UsageError("Claude Code runs this command as a hook; --install sets that up");
  try {
    const additionalContext = await contextFor(Buffer.concat(await process.stdin.toArray()).toString());
    if (additionalContext) printJson({ hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext } });
  } catch (error) {
    tellError(error);
    // Claude Code would take 2 for an objection to the edit.
    process.exitCode = 1;
  }
}

async function contextFor(input: string): Promise<string | undefined> {
  const event = eventIn(input);
  const edited = textAt(event, "tool_input", "file_path");
  if (edited === undefined) return undefined;
  const cwd = textAt(event, "cwd") ?? ".";
  const file = Entry.open(disk, absolute(path.resolve(cwd, edited)));
  const folder = judgingFolder(file, { home: absolute(os.homedir()) });
  if (!folder || !mayBeChecked(file, folder)) return undefined;
  return (await import("../edit_findings.ts")).findingsForModel(file, folder, absolute(cwd));
}

function eventIn(input: string): unknown {
  try {
    // PowerShell may put a byte order mark before what it pipes.
    return JSON.parse(input.trim());
  } catch {
    throw new UsageError("on-edit reads the JSON input of a PostToolUse hook from standard input, and got none");
  }
}
