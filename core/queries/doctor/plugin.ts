import { shellWord } from "../../base/shell_word.ts";
import { code } from "../../base/text.ts";
import { entriesOf, textAt, valueAt } from "../../base/values.ts";
import { coversWindows } from "../../generate/derived/twins.ts";
import { installId } from "../../generate/spec/repository.ts";
import { hasGuard } from "../../generate/spec/spec.ts";
import type { DoctorLine } from "../../guard/doctor_line.ts";
import { userFolder } from "../../model/config_folder.ts";
import { switchAgainstPlugin } from "../../model/hooks/session_hooks.ts";
import { pluginHookFiles } from "../../model/hooks/hooks.ts";
import { restrictionOn } from "../../model/marketplaces/restrictions.ts";
import { jsonOf } from "../../model/parsed.ts";
import { foundPlugins } from "../../model/plugins/installed.ts";
import { loadPlugins, ownFlaws } from "../../model/plugins/load.ts";
import { pluginAt } from "../../model/plugins/plugin.ts";
import type { Session } from "../../model/session/session.ts";
import { setting } from "../../model/settings/settings.ts";
import { isOnWindows, type Release } from "../../tables/releases/release.ts";
import { originOf } from "./settings.ts";
import type { DoctorSubject } from "./subjects.ts";

/** Whether a session in a project loads the plugin. */
export function pluginLine({ name, files }: DoctorSubject, session: Session, release: Release): DoctorLine {
  const check = "plugin";
  const { cwd, options, settings } = session;
  const off = (message: string, help: string): DoctorLine => ({ check, status: "fail", message, help });
  const isGuarded = !files || hasGuard(files.spec);
  const guardOff = isGuarded ? "The guard is off: " : "";
  const ids = settings.flatMap(({ json }) => entriesOf(valueAt(json.value, "enabledPlugins")))
    .map(([id]) => id).filter((id) => id.startsWith(`${name}@`));
  const enabled = ids.find((id) => setting(settings, "enabledPlugins", id) === true);
  const loaded = session.plugins.find((plugin) => plugin.name === name);
  const disabled = ids.find((id) => setting(settings, "enabledPlugins", id) === false);
  if (disabled && !enabled && !loaded) {
    const file = originOf(settings, "enabledPlugins", disabled);
    return off(
      `${guardOff}${disabled} is disabled in ${file}.`,
      "Remove that entry of enabledPlugins, or set it to true.",
    );
  }

  const marketplace = enabled?.slice(name.length + 1);
  const source = marketplace === undefined ? undefined : sourceOf(marketplace, session);
  const restriction = source === undefined ? undefined : restrictionOn(source, settings, release);
  if (restriction) {
    return off(
      `${restriction.key} in ${restriction.from.file?.path} bars the marketplace ${marketplace}, ` +
        `so Claude Code refuses ${name}${isGuarded ? " and its guard" : ""}.`,
      "Ask an administrator to allow the marketplace. An entry of an allowlist must have the same ref.",
    );
  }
  if (loaded) return { check, status: "ok", message: `${name} loads from ${loaded.folder.path}.` };

  const found = foundPlugins(cwd, options, settings, release);
  const isOurs = ({ plugin }: { plugin: { name: string } }): boolean => plugin.name === name;
  const flaw = loadPlugins([], found.plugins, release).notLoaded.find(isOurs) ??
    (files && ownFlaws(pluginAt(files.folder), release)[0]);
  if (flaw) {
    return off(
      `${guardOff}${name} does not load, because ${flaw.reason}.`,
      `Run "muster check ${shellWord(files?.folder.path ?? flaw.file.path)}" for the details.`,
    );
  }
  if (found.pending.some(isOurs)) {
    return {
      check,
      status: "note",
      message: `The next session adds the marketplace, and the one after it loads ${name}.`,
    };
  }
  const id = enabled ?? (files && installId(files.spec));
  return {
    check,
    status: "note",
    message: `${name} is not ${enabled ? "installed on this machine" : "enabled in this project"}, ` +
      `so ${isGuarded ? "its guard runs" : "it loads"} only in a session with --plugin-dir.`,
    help: `Add its marketplace, then run "claude plugin install ${shellWord(id ?? name)}".`,
  };
}

/** Whether settings let the plugin's hooks, and so its guard, run. */
export function hooksLine({ name, files }: DoctorSubject, { cwd, settings }: Session, release: Release): DoctorLine {
  const check = "hooks";
  const by = switchAgainstPlugin({ name, folder: files?.folder ?? cwd }, settings, release);
  const isGuarded = !files || hasGuard(files.spec);
  if (!isGuarded && pluginHookFiles(pluginAt(files.folder)).length === 0) {
    return { check, status: "ok", message: `${name} has no hooks.` };
  }
  if (!by) {
    return { check, status: "ok", message: `No setting turns the ${isGuarded ? "guard" : "plugin"}'s hooks off.` };
  }
  return {
    check,
    status: "fail",
    message: `${isGuarded ? "The guard is off: " : ""}${by} in ${
      originOf(settings, by)
    } turns off the hooks of ${name}.`,
    help: by === "disableAllHooks"
      ? `Remove ${code(by)} from that file.`
      : `Ask an administrator to enable the plugin in managed settings ("muster apply --scope managed"), or to remove ${
        code(by)
      }.`,
  };
}

/** On Windows, whether the plugin's files were written for it. */
export function platformLine({ name, files }: DoctorSubject, _: Session, release: Release): DoctorLine | undefined {
  const check = "platform";
  if (!files || !isOnWindows(release)) return undefined;
  if (coversWindows(files.spec)) return { check, status: "ok", message: `${name} is written for Windows.` };
  const guard = hasGuard(files.spec) ? ", and its guard needs Git Bash" : "";
  return {
    check,
    status: "note",
    message: `${name} is not written for Windows: its Bash rules do not cover the PowerShell tool${guard}.`,
    help: 'Add windows to `platforms` in muster.yaml, then run "muster sync" and "muster apply".',
  };
}

/** Where a marketplace comes from: as this machine added it, else as settings declare it. */
function sourceOf(marketplace: string, { cwd, options, settings }: Session): unknown {
  const known = userFolder(cwd, options)?.at("plugins/known_marketplaces.json");
  const source = valueAt(known && jsonOf(known)?.value, marketplace, "source") ??
    setting(settings, "extraKnownMarketplaces", marketplace, "source");
  const path = textAt(source, "source") === "directory" ? textAt(source, "path") : undefined;
  return path === undefined ? source : { source: "directory", path: cwd.at(path).path };
}
