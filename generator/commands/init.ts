import path from "node:path";
import process from "node:process";
import { UsageError } from "../../core/errors.ts";
import { DEFAULT_TARGET } from "../../core/gates/defaults.ts";
import { parseTarget } from "../../core/releases/target.ts";
import { shellWord } from "../../core/report/shell.ts";
import { code, listed, printable } from "../../core/report/text.ts";
import { type PresetName, PRESETS } from "../../core/scaffold/presets.ts";
import { scaffold, type ScaffoldOptions } from "../../core/scaffold/scaffold.ts";
import { DEFAULT_NAME, nameFault, usableName } from "../../core/spec/name.ts";
import { repositoryFault, targetFault } from "../../core/spec/schema.ts";
import { RUNTIMES, type Spec } from "../../core/spec/spec.ts";
import { compareText } from "../../core/values.ts";
import { type Command, dryRunOption, examples, InvalidArgumentError, Option, targetOption } from "../command.ts";
import { absolute, disk } from "../disk.ts";
import { thisMachine } from "../installed.ts";
import { isInteractive, palette, tell, tellNotes } from "../terminal.ts";
import { planFiles, writePlan } from "../write.ts";

interface Flags extends ScaffoldOptions {
  readonly target?: string;
  readonly yes?: boolean;
  readonly dryRun?: boolean;
}

export function define(command: Command): void {
  command
    .argument("[dir]", "a new or empty folder", DEFAULT_NAME)
    .option("--name <name>", "the plugin's name, which starts each agent's id (default: the folder's)")
    .addOption(targetOption(`"${DEFAULT_TARGET}"`))
    .addOption(
      new Option("--preset <preset>", "the agents to start from (default: team)").choices(Object.keys(PRESETS)),
    )
    .option("--deny <rule...>", "permission rules to add to those against reading .env files and force pushes")
    .option("--max-depth <n>", "layers of subagents; with 1, none can start another (default: 1)", wholeNumber)
    .option("--max-concurrent <n>", "subagents at once (default: 8)", wholeNumber)
    .addOption(new Option("--runtime <runtime>", "what runs the guard (default: auto)").choices(RUNTIMES))
    .option("--repository <repository>", "where teammates get the plugin: owner/repo on GitHub, or a git URL")
    .option("--owner <name>", "who looks after the plugin")
    .option("--description <text>", "what the plugin is for")
    .option("-y, --yes", "ask nothing and take the defaults")
    .addOption(dryRunOption())
    .addHelpText("after", examples("init", 'init acme-kit --target "last 30" --deny "Agent(Explore)" WebFetch'))
    .action(init);
}

async function init(folder: string, flags: Flags): Promise<void> {
  refuseUnlessEmpty(folder);
  const folderName = path.basename(path.resolve(folder));
  const suggested = usableName(folderName);
  const asks = isInteractive() && !flags.yes;
  const answers = asks ? await askForTheRest(flags, suggested) : flags;
  const { spec, files, notes } = scaffold({
    ...answers,
    name: answers.name ?? suggested,
    target: parseTarget(answers.target ?? DEFAULT_TARGET, thisMachine),
  });
  writePlan(planFiles(folder, files), flags);
  if (answers.name === undefined && suggested !== folderName) {
    tellNotes([`${code(folderName)} cannot be a plugin's name, so it is ${code(suggested)}. --name sets another.`]);
  }
  tellNotes(notes);
  tell(flags.dryRun ? "Dry run: nothing was written." : nextSteps(folder, spec));
}

function wholeNumber(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 to 999999.");
  return Number(text);
}

function refuseUnlessEmpty(folder: string): void {
  if (folder === "") throw new UsageError("the folder's name is empty");
  const kind = disk.stat(absolute(folder))?.kind;
  if (!kind) return;
  if (kind !== "directory") throw new UsageError(`${folder} is not a folder`);
  const held = disk.list(absolute(folder)).filter((name) => name !== ".git").toSorted(compareText);
  if (held.length === 0) return;
  const names = held.length > 4 ? [...held.slice(0, 3), `${held.length - 3} more`] : held;
  throw new UsageError(`${folder} already holds ${listed(names)}; nothing was written. Name a new or empty folder.`);
}

async function askForTheRest(flags: Flags, suggestedName: string): Promise<Flags> {
  // A mistake in the flags should not wait until every question is answered.
  scaffold({ ...flags, target: parseTarget(flags.target ?? DEFAULT_TARGET, thisMachine) });
  const { askChoice, askText } = await import("../ask.ts");
  const presets = Object.fromEntries(Object.entries(PRESETS).map(([name, { summary }]) => [name, summary]));
  return {
    ...flags,
    name: flags.name ?? await askText("What is the plugin called?", suggestedName, nameFault),
    preset: flags.preset ?? await askChoice("Which agents should it start with?", presets) as PresetName,
    target: flags.target ?? await askText(
      `Which Claude Code releases does the team run? (a range, "last 30" or "installed")`,
      DEFAULT_TARGET,
      (query) => targetFault(query, thisMachine),
    ),
    repository: flags.repository ??
      (await askText("Where will it live? (owner/repo or a git URL; Enter to skip)", "", repositoryFault) || undefined),
  };
}

function nextSteps(folder: string, { name, repository }: Spec): string {
  const { bold, cyan } = palette(process.stderr);
  // Without a leading ./ the marketplace command would take `a/b` for a repository on GitHub.
  const local = /^\.\.?\//.test(folder) || path.isAbsolute(folder) ? folder : `./${folder}`;
  const run = (...words: string[]) => `  ${cyan(printable(words.map(shellWord).join(" ")))}`;
  return [
    "",
    bold("Try it:"),
    run("claude", "--plugin-dir", local),
    "",
    bold(
      repository ? "Once it is pushed, teammates install it:" : "Teammates install it from their copy of the folder:",
    ),
    run("claude", "plugin", "marketplace", "add", repository ?? local),
    run("claude", "plugin", "install", `${name}@${name}`),
    "",
    bold("A plugin cannot carry deny rules or limits, so apply them to each project:"),
    `  merge ${printable(path.join(folder, "settings/project.json"))} into its .claude/settings.json`,
  ].join("\n");
}
