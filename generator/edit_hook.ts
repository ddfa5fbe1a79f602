// `on-edit --install` and `--remove`.
import process from "node:process";
import { join, printable } from "../core/base/mod.ts";
import { changesNothing, planEditHook } from "../core/changes/mod.ts";
import { Entry } from "../core/source/mod.ts";
import { DRY_RUN_NOTE } from "./command.ts";
import { configFolder } from "./config_folder.ts";
import { absolute, existingFolder, shownPath } from "./disk.ts";
import { realPath } from "./git.ts";
import { tell } from "./terminal.ts";
import { withPlan } from "./write.ts";

/** The flags of `on-edit`, as parsed. */
export interface HookFlags {
  readonly install?: boolean;
  readonly remove?: boolean;
  readonly user?: boolean;
  readonly dryRun?: boolean;
}

/** Adds the hook to settings that belong to this machine, or takes it out. */
export function switchHook(dir: string, { install, user, dryRun }: HookFlags): void {
  const file = user
    ? join(configFolder(undefined), "settings.json")
    : join(existingFolder(dir), ".claude/settings.local.json");
  const { plan } = withPlan((source) => planEditHook(Entry.open(source, file), install ? launch() : undefined), {
    dryRun,
  });
  if (dryRun) tell(DRY_RUN_NOTE);
  else if (install) {
    tell("From the next session, Claude gets the errors and warnings of each file that it edits.");
    if (!user) tell("The hook names a path on this machine, so keep that file out of git.");
  } else tell(changesNothing(plan) ? printable(`The hook is not in ${shownPath(file)}.`) : "The hook is removed.");
}

/** Starts this copy of Muster without npm's launchers, which Windows' default policy keeps PowerShell from running. */
function launch(): string[] {
  const script = realPath(absolute(process.argv[1]));
  if (!process.versions.deno) return ["node", script];
  return ["deno", "run", "-A", "--quiet", "--config", join(script, "../../deno.json"), script];
}
