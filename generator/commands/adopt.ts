import { isSubject } from "../../core/changes/mod.ts";
import path from "node:path";
import process from "node:process";
import { clip, printable, shellWord, UsageError } from "../../core/base/mod.ts";
import {
  type Adoption,
  asListed,
  listsOtherFolders,
  planAdoption,
  type ProjectOptions,
} from "../../core/changes/mod.ts";
import { DEFAULT_NAME, SPEC_FILE } from "../../core/generate/mod.ts";
import { Entry } from "../../core/source/mod.ts";
import { DEFAULT_TARGET, parseTarget } from "../../core/tables/mod.ts";
import { adoptionJson, adoptMarketplace } from "../adopt_marketplace.ts";
import {
  type Command,
  DRY_RUN_NOTE,
  dryRunOption,
  examples,
  formatOption,
  platformOption,
  repeatable,
  type TargetFlags,
  targetOption,
} from "../command.ts";
import { disk, existingFolder, shownPath } from "../disk.ts";
import { thisMachine } from "../installed.ts";
import { palette, print, printJson, tell, tellNotes } from "../terminal.ts";
import { withPlan } from "../write.ts";

interface Flags extends ProjectOptions, TargetFlags {
  readonly guard: boolean;
  readonly marketplace?: boolean;
  readonly only?: readonly string[];
  readonly dryRun?: boolean;
  readonly format: string;
}

export function define(command: Command): void {
  command
    .argument("[dir]", "a plugin, a marketplace, or a project with a .claude/ folder", ".")
    .addOption(targetOption(`the manifest's engines, else the part of "${DEFAULT_TARGET}" on which the files work`))
    .addOption(platformOption("those in muster.yaml, else the spec names none"))
    .option("--no-guard", "add neither the guard nor its doctor command")
    .option("--marketplace", "adopt the plugins of a marketplace whose folder is also a plugin or a project")
    .option("--only <name>", "in a marketplace: adopt just this plugin (repeatable)", repeatable)
    .option("--into <folder>", "in a project: the new plugin's folder, relative to the project (default: its name)")
    .option("--name <name>", `in a project: the new plugin's name (default: its folder's, else ${DEFAULT_NAME})`)
    .option("--move", "in a project: move its agents into the plugin, except those that would lose something")
    .addOption(dryRunOption())
    .addOption(formatOption())
    .addHelpText(
      "after",
      examples(
        "adopt plugins/review-kit",
        "adopt our-marketplace --no-guard",
        "adopt --into tools/kit --move --dry-run",
      ),
    )
    .action(adopt);
}

function adopt(dir: string, flags: Flags): void {
  const target = flags.target === undefined ? undefined : parseTarget(flags.target, thisMachine);
  const platforms = flags.platform;
  const root = Entry.open(disk, existingFolder(dir));
  const isForProject = flags.into !== undefined || flags.name !== undefined || flags.move;
  const isForMarketplace = flags.marketplace || flags.only !== undefined;
  if (isForMarketplace && isForProject) {
    throw new UsageError("--marketplace and --only are for a marketplace; --into, --name and --move are for a project");
  }
  const holdsOthers = !isForProject && listsOtherFolders(root);
  if (isForMarketplace || (holdsOthers && !isSubject(root))) {
    return adoptMarketplace(root, { ...flags, target, platforms });
  }
  if (holdsOthers) {
    tellNotes(["This folder is a marketplace too. To adopt the plugins that it lists, add --marketplace."]);
  }

  const adoption = withPlan((source) => planAdoption(source, { ...flags, dir: root.path, target, platforms }), {
    dryRun: flags.dryRun,
    list: flags.format === "json" ? () => {} : print,
  });
  if (flags.format === "json") {
    const { moves, heldBack, references } = adoption;
    tellNotes(target?.notes ?? []);
    return printJson({ ...adoptionJson(root, [asListed(adoption)], flags), moves, heldBack, references });
  }
  const [folder, project] = [shownPath(adoption.folder), adoption.project && shownPath(adoption.project)];
  if (project) printMoves(adoption, project);
  tellNotes([...target?.notes ?? [], ...adoption.notes]);
  if (adoption.plan.files.length === 0) {
    tell(
      printable(
        `Nothing to do: ${path.join(folder, SPEC_FILE)} already exists. Run muster sync to update the derived files.`,
      ),
    );
  } else tell(flags.dryRun ? DRY_RUN_NOTE : nextSteps(folder, project));
}

function printMoves({ moves, heldBack, references }: Adoption, project: string): void {
  const section = (title: string, lines: readonly string[]): void => {
    if (lines.length > 0) print(["", palette().bold(title), ...lines.map((line) => `  ${printable(line)}`)].join("\n"));
  };
  section("New ids:", moves.map(({ id, newId }) => `${id} → ${newId}`));
  section("Not moved:", heldBack.map(({ file, reason }) => `${path.join(project, file)}: ${reason}`));
  section(
    "These lines may refer to a moved agent. Where they do, write the new id:",
    references.map(({ file, line, text, newId }) =>
      `${path.join(project, file)}:${line}: ${newId} in ${clip(text, 80)}`
    ),
  );
}

function nextSteps(folder: string, project: string | undefined): string {
  const { bold, cyan } = palette(process.stderr);
  const run = (...words: string[]) => `  ${cyan(printable(["muster", ...words].map(shellWord).join(" ")))}`;
  const steps = project
    ? [
      bold("The project gets the plugin, with its agents and limits, once you apply it:"),
      run("apply", project, folder),
    ]
    : [
      bold(`From now on, change plugin.json and hooks/hooks.json in ${SPEC_FILE}, and then run:`),
      run("sync", folder),
      "",
      bold("A plugin cannot carry deny rules or limits, so apply them to each project:"),
      run("apply", "PROJECT", folder),
    ];
  return ["", ...steps, "", bold("See what the files do on each release:"), run("check", project ?? folder)].join("\n");
}
