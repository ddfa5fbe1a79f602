import { printable, relative, UsageError } from "../../core/base/mod.ts";
import {
  addAgent,
  addCommand,
  addHook,
  type Addition,
  addMcpServer,
  addSkill,
  newFindings,
  outcomesOf,
  planChange,
} from "../../core/changes/mod.ts";
import type { Source } from "../../core/source/mod.ts";
import { type Command, DRY_RUN_NOTE, dryRunOption, examples, formatOption, repeatable } from "../command.ts";
import { existingFolder, shownPath } from "../disk.ts";
import { canSync, reportSync } from "../sync_plan.ts";
import { print, printJson, tell, tellNotes } from "../terminal.ts";
import { withPlan } from "../write.ts";

type Adder = (source: Source, name: string, options: { dir: string }) => Addition;

interface ServerFlags {
  readonly dir: string;
  readonly env?: readonly string[];
  readonly header?: readonly string[];
  readonly agents?: readonly string[];
}

const AGENT_EXAMPLE = 'add agent review/api --description "Reviews changes to the public API."';
const SKILL_EXAMPLE = "add skill release-notes team-kit";
const HOOK_EXAMPLE = 'add hook PostToolUse --matcher "Edit|Write" --name format';
const COMMAND_EXAMPLE = 'add command git/pr --argument-hint "[branch]"';
const SERVER_EXAMPLES = [
  `add mcp db --command "npx -y db-server" --agents "kit:review:*"`,
  "add mcp tracker --url https://tracker.example/mcp --header 'Authorization: Bearer ${TOKEN}'",
];

export function define(command: Command): void {
  command.addHelpText(
    "after",
    examples(AGENT_EXAMPLE, SKILL_EXAMPLE, COMMAND_EXAMPLE, HOOK_EXAMPLE, SERVER_EXAMPLES[0]),
  );
  const agent = command.command("agent").description("write agents/PATH.md, and sync")
    .argument("<path>", "its path below agents/, such as review/api")
    .option("--description <text>", "when to delegate to it")
    .option("--tools <list>", 'the tools that it may use (default: "Read, Grep, Glob")')
    .option("--model <model>", "such as haiku, sonnet or opus (default: inherited)");
  const skill = command.command("skill").description("write skills/NAME/SKILL.md, and sync")
    .argument("<name>", "its name, such as release-notes")
    .option("--description <text>", "when to use it");
  const slash = command.command("command").description("write commands/PATH.md, and sync")
    .argument("<path>", "its path below commands/, such as git/pr")
    .option("--description <text>", "what it does")
    .option("--argument-hint <text>", "what the menu shows after its name");
  const hook = command.command("hook").description(
    "write a script under scripts/ and its entry in muster.yaml, and sync",
  )
    .argument("<event>", "when it runs, such as PreToolUse")
    .option("--matcher <matcher>", "which tools or agents it is for (default: all)")
    .option("--name <name>", "the script's name (default: the event's, as in pre-tool-use)");
  const server = command.command("mcp").description("write an MCP server's entry in muster.yaml, and sync")
    .argument("<name>", "its name, such as tracker")
    .option("--command <line>", "for a stdio server: the program and its arguments")
    .option("--env <name=value>", "for a stdio server: an environment variable (repeatable)", repeatable)
    .option("--url <url>", "for an HTTP server: its address")
    .option("--header <header>", "for an HTTP server: 'Name: value' (repeatable)", repeatable)
    .option(
      "--agents <list>",
      "who may call it: full ids, in which * matches any text, or main (default: all)",
      repeatable,
    );
  complete(agent, addAgent, AGENT_EXAMPLE);
  complete(skill, addSkill, SKILL_EXAMPLE);
  complete(slash, addCommand, COMMAND_EXAMPLE);
  complete(hook, addHook, HOOK_EXAMPLE);
  complete(server, addServer, ...SERVER_EXAMPLES);
}

function addServer(source: Source, name: string, { env, header, agents, ...flags }: ServerFlags): Addition {
  return addMcpServer(source, name, {
    ...flags,
    env: pairs(env, /^(\w+)=(.*)$/s, "--env takes NAME=VALUE"),
    headers: pairs(header, /^([\w-]+):\s*(.*)$/, "--header takes 'Name: value'"),
    agents: agents?.flatMap((list) => list.match(/[^\s,]+/g) ?? []),
  });
}

/** The error leaves the text out, since it may be a credential. */
function pairs(texts: readonly string[] = [], form: RegExp, problem: string): Record<string, string> {
  return Object.fromEntries(texts.map((text) => {
    const pair = form.exec(text)?.slice(1);
    if (!pair) throw new UsageError(problem);
    return pair;
  }));
}

function complete(command: Command, add: Adder, ...shown: string[]): void {
  const kind = command.name();
  command
    .argument("[dir]", "the plugin's folder", ".")
    .addOption(dryRunOption())
    .addOption(formatOption())
    .addHelpText("after", examples(...shown))
    .action((name: string, folder: string, { dryRun, format, ...flags }: { dryRun?: boolean; format: string }) => {
      const dir = existingFolder(folder);
      const list = format === "json" ? () => {} : print;
      const added = withPlan((source) => {
        const addition = add(source, name, { ...flags, dir });
        const sync = planChange(source, addition.files, { dir });
        return { ...sync, addition, findings: newFindings(source, sync.plugins[0]) };
      }, { dryRun, list, accepts: (sync) => canSync(sync) });
      const ok = reportSync(added, { dryRun, list });
      const { addition: { path, id, notes: own }, findings, plugins: [{ handEdits }] } = added;
      const notes = [...own, ...findings.map(({ message, help }) => `check will report: ${message}; ${help}`)];
      if (format === "json") {
        return printJson({
          ok,
          written: ok && !dryRun,
          kind,
          id,
          file: path,
          files: outcomesOf(added.plan).map(({ path, status }) => ({ file: relative(dir, path), status })),
          handEdits: handEdits.map(({ path, ...edit }) => ({ file: path, ...edit })),
          notes,
        });
      }
      if (!ok) return;
      tellNotes(notes);
      const done = `Added the ${kind === "mcp" ? "MCP server" : kind} ${id}. Edit it in ${shownPath(dir, path)}`;
      const next = kind === "agent" || kind === "mcp" ? ", then run `muster sync`." : ".";
      tell(dryRun ? DRY_RUN_NOTE : printable(done + next));
    });
}
