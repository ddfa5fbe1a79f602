import { printable } from "../../core/base/mod.ts";
import { addAgent, addHook, type Addition, addSkill, newFindings, planChange } from "../../core/changes/mod.ts";
import type { Source } from "../../core/source/mod.ts";
import { type Command, DRY_RUN_NOTE, dryRunOption, examples } from "../command.ts";
import { existingFolder, shownPath } from "../disk.ts";
import { canSync, reportSync } from "../sync_plan.ts";
import { tell, tellNotes } from "../terminal.ts";
import { withPlan } from "../write.ts";

type Adder = (source: Source, name: string, options: { dir: string }) => Addition;

const AGENT_EXAMPLE = 'add agent review/api --description "Reviews changes to the public API."';
const SKILL_EXAMPLE = "add skill release-notes team-kit";
const HOOK_EXAMPLE = 'add hook PostToolUse --matcher "Edit|Write" --name format';

export function define(command: Command): void {
  command.addHelpText("after", examples(AGENT_EXAMPLE, SKILL_EXAMPLE, HOOK_EXAMPLE));
  const agent = command.command("agent").description("write agents/PATH.md, and sync")
    .argument("<path>", "its path below agents/, such as review/api")
    .option("--description <text>", "when to delegate to it")
    .option("--tools <list>", 'the tools that it may use (default: "Read, Grep, Glob")')
    .option("--model <model>", "such as haiku, sonnet or opus (default: inherited)");
  const skill = command.command("skill").description("write skills/NAME/SKILL.md, and sync")
    .argument("<name>", "its name, such as release-notes")
    .option("--description <text>", "when to use it");
  const hook = command.command("hook").description("write scripts/NAME.sh and its entry in muster.yaml, and sync")
    .argument("<event>", "when it runs, such as PreToolUse")
    .option("--matcher <matcher>", "which tools or agents it is for (default: all)")
    .option("--name <name>", "the script's name (default: the event's, as in pre-tool-use)");
  complete(agent, addAgent, AGENT_EXAMPLE);
  complete(skill, addSkill, SKILL_EXAMPLE);
  complete(hook, addHook, HOOK_EXAMPLE);
}

function complete(command: Command, add: Adder, example: string): void {
  command
    .argument("[dir]", "the plugin's folder", ".")
    .addOption(dryRunOption())
    .addHelpText("after", examples(example))
    .action((name: string, folder: string, flags: { dryRun?: boolean }) => {
      const dir = existingFolder(folder);
      const added = withPlan((source) => {
        const addition = add(source, name, { ...flags, dir });
        const sync = planChange(source, addition.files, { dir });
        return { ...sync, addition, findings: newFindings(source, sync.plugins[0]) };
      }, { dryRun: flags.dryRun, accepts: (sync) => canSync(sync) });
      if (!reportSync(added, flags)) return;
      const { addition: { path, id, notes }, findings } = added;
      tellNotes([...notes, ...findings.map(({ message, help }) => `check will report: ${message}; ${help}`)]);
      const done = `Added the ${command.name()} ${id}. Edit it in ${shownPath(dir, path)}`;
      const next = command.name() === "agent" ? ", then run `muster sync`." : ".";
      tell(flags.dryRun ? DRY_RUN_NOTE : printable(done + next));
    });
}
