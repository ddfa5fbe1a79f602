import path from "node:path";
import process from "node:process";
import { code, printable, shellWord, UsageError } from "../../core/base/mod.ts";
import { checkPlace, type InitOptions, planInit } from "../../core/changes/mod.ts";
import {
  DEFAULT_NAME,
  installId,
  newNameFault,
  type PresetName,
  PRESETS,
  repositoryFault,
  RUNTIMES,
  scaffold,
  type Spec,
  targetFault,
  usableName,
} from "../../core/generate/mod.ts";
import { DEFAULT_TARGET, parseTarget, PLATFORMS } from "../../core/tables/mod.ts";
import {
  type Command,
  DRY_RUN_NOTE,
  dryRunOption,
  examples,
  InvalidArgumentError,
  Option,
  platformOption,
  type TargetFlags,
  targetOption,
} from "../command.ts";
import { absolute } from "../disk.ts";
import { targetOptions, thisMachine } from "../installed.ts";
import { planningSource } from "../planning_source.ts";
import { isInteractive, palette, tell, tellNotes } from "../terminal.ts";
import { withPlan } from "../write.ts";

interface Flags extends Omit<InitOptions, "dir" | "cwd" | "target" | "platforms">, TargetFlags {
  readonly yes?: boolean;
  readonly dryRun?: boolean;
}

export function define(command: Command): void {
  command
    .argument("[dir]", "a new or empty folder", DEFAULT_NAME)
    .option("--name <name>", "the plugin's name, which starts each agent's id (default: the folder's)")
    .addOption(targetOption(`"${DEFAULT_TARGET}"`))
    .addOption(platformOption("all three"))
    .addOption(
      new Option("--preset <preset>", "the agents to start from (default: team)").choices(Object.keys(PRESETS)),
    )
    .option("--deny <rule...>", "permission rules to add to those against reading .env files and force pushes")
    .option("--max-depth <n>", "how deep subagents can nest; with 1, none can start another (default: 1)", wholeNumber)
    .option("--max-concurrent <n>", "how many subagents can run concurrently (default: 8)", wholeNumber)
    .addOption(new Option("--runtime <runtime>", "what runs the guard (default: auto)").choices(RUNTIMES))
    .option("--repository <repository>", "where teammates get the plugin: owner/repo on GitHub, or a git URL")
    .option("--owner <name>", "who maintains the plugin")
    .option("--description <text>", "what the plugin is for")
    .option("--marketplace", "list the plugin in the marketplace at the repository's root, creating it if needed")
    .addOption(
      new Option("--marketplace-name <name>", "the name of a new marketplace (default: the repository's folder)")
        .implies({ marketplace: true }),
    )
    .option("--workflow <action>", "write a GitHub workflow that runs your copy of Muster, given as OWNER/REPO@REF")
    .option("-y, --yes", "ask nothing and take the defaults")
    .addOption(dryRunOption())
    .addHelpText(
      "after",
      examples(
        "init",
        'init acme-kit --target "last 30" --deny "Agent(Explore)" WebFetch',
        "init tools/kit --marketplace",
      ),
    )
    .action(init);
}

async function init(folder: string, flags: Flags): Promise<void> {
  if (folder === "") throw new UsageError("the folder's name is empty");
  const place = { dir: absolute(folder), cwd: absolute(".") };
  // An unusable folder should not wait until every question is answered.
  checkPlace(planningSource(), { ...flags, ...place });
  const folderName = path.basename(path.resolve(folder));
  const suggested = usableName(folderName);
  const asks = isInteractive() && !flags.yes;
  const answers = asks ? await askForTheRest(flags, suggested) : flags;
  const options = {
    ...answers,
    ...place,
    name: answers.name ?? suggested,
    target: parseTarget(answers.target ?? DEFAULT_TARGET, targetOptions(flags)),
  };
  const { spec, root, notes } = withPlan((source) => planInit(source, options), flags);
  if (answers.name === undefined && suggested !== folderName) {
    tellNotes([
      `${code(folderName)} cannot be a plugin's name, so it is ${code(suggested)}. Choose another with --name.`,
    ]);
  }
  tellNotes(notes);
  tell(
    flags.dryRun
      ? DRY_RUN_NOTE
      : nextSteps(folder, root === place.dir ? folder : path.relative(".", root) || ".", spec),
  );
}

function wholeNumber(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 to 999999.");
  return Number(text);
}

async function askForTheRest(flags: Flags, suggestedName: string): Promise<Flags> {
  // A mistake in the flags should not wait until every question is answered.
  scaffold({ ...flags, marketplace: undefined, target: parseTarget(flags.target ?? DEFAULT_TARGET, thisMachine) });
  const { askChoice, askText } = await import("../ask.ts");
  const presets = Object.fromEntries(Object.entries(PRESETS).map(([name, { summary }]) => [name, summary]));
  return {
    ...flags,
    name: flags.name ??
      await askText(
        "What is the plugin called?",
        suggestedName,
        (name) => newNameFault(name, flags.platform ?? PLATFORMS),
      ),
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

function nextSteps(folder: string, root: string, spec: Spec): string {
  const { repository } = spec;
  const { bold, cyan } = palette(process.stderr);
  // Without a leading ./ the marketplace command would take `a/b` for a repository on GitHub.
  const local = (to: string): string =>
    /^\.\.?$/.test(to) ? `${to}/` : /^\.\.?\//.test(to) || path.isAbsolute(to) ? to : `./${to}`;
  const run = (...words: string[]) => `  ${cyan(printable(words.map(shellWord).join(" ")))}`;
  return [
    "",
    bold("Try it:"),
    run("claude", "--plugin-dir", local(folder)),
    "",
    bold(
      repository ? "Once it is pushed, teammates install it:" : "Teammates install it from their copy of the folder:",
    ),
    run("claude", "plugin", "marketplace", "add", repository ?? local(root)),
    run("claude", "plugin", "install", installId(spec)),
    "",
    bold("A plugin cannot carry deny rules or limits, so apply them to each project:"),
    run("muster", "apply", spec.marketplace ? root : "PROJECT", folder),
  ].join("\n");
}
