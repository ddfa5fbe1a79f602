import { once } from "../../../base/once.ts";
import type { Extent } from "../../../base/position.ts";
import { groupBy } from "../../../base/values.ts";
import type { Entry } from "../../../source/entry.ts";
import { languageOf, readHookScript, type ScriptFacts } from "../../../syntax/hook_script.ts";
import { perRelease, type Release } from "../../../tables/releases/release.ts";
import { hooksAt, type HookSite } from "../../../workspace/hook_sites.ts";
import { type CommandHook, commandHooks, isMusters, startedScripts } from "./_hooks.ts";

/** An inline command, or a script with every hook of one site that starts it. */
export interface HookProgram extends ScriptFacts {
  readonly file: Entry;
  readonly hooks: readonly CommandHook[];
  readonly isInline: boolean;
  /** Where in `file` a stretch of the program is reported. */
  place(extent: Extent): Extent | undefined;
}

const factsOf = once(({ name, text = "" }: Entry): ScriptFacts | undefined => {
  const language = languageOf(name, text);
  return language && !isMusters(text) ? readHookScript(text, language) : undefined;
});

/** The programs that a site's hooks run, as far as they are in the checked files. */
export const programsOf: (site: HookSite, release: Release) => readonly HookProgram[] = perRelease((
  site: HookSite,
  release,
) => [
  ...inlineHooks(site, release).map((hook): HookProgram => ({
    ...readHookScript(hook.line, "inline"),
    file: site.file,
    hooks: [hook],
    isInline: true,
    place: () => hooksAt(site, release).extent(hook.linePath),
  })),
  ...[...groupBy(startedScripts(site, release), ({ file }) => file)].flatMap(([file, starts]): HookProgram[] => {
    const facts = factsOf(file);
    const hooks = starts.map(({ hook }) => hook);
    return facts ? [{ ...facts, file, hooks, isInline: false, place: ({ start, end }) => ({ start, end }) }] : [];
  }),
]);

/** The hooks whose command is worth reading: in sh, and not the one that starts Muster's guard. */
function inlineHooks(site: HookSite, release: Release): CommandHook[] {
  const guards = startedScripts(site, release).filter(({ file }) => isMusters(file.text ?? ""));
  return commandHooks(site, release)
    .filter((hook) => hook.handler.shell !== "powershell" && !guards.some((guard) => guard.hook === hook));
}

/** The events on which a program runs. */
export function eventsOf({ hooks }: HookProgram): string[] {
  return [...new Set(hooks.map(({ group }) => group.event))];
}
