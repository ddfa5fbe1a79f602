import { code } from "../../base/text.ts";
import {
  autoModeByDefault,
  bypassNeedsParent,
  manualPermissionMode,
  permissionModeField,
} from "../../tables/gates/agent_fields.ts";
import { MANUAL_MODE, OVERRIDING_MODES, PERMISSION_MODES } from "../../tables/permission_modes.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { Agent } from "../agents/agent.ts";
import { fieldText, type Reasoned, type RunMode, type Surroundings } from "../session/effective/context.ts";
import { setting } from "../settings/settings.ts";

/** The permission mode that an agent runs in. `parent` is the session's mode; by default, the one its settings give. */
export function effectivePermissionMode(
  agent: Agent,
  session: Surroundings,
  mode: RunMode,
  release: Release,
  parent: string = startingMode(session, release),
): Reasoned<string> {
  const inherited = (why: string): Reasoned<string> => ({ value: parent, reason: `the session's mode, as ${why}` });
  const written = fieldText(agent, "permissionMode");
  if (agent.scope === "builtin") return inherited("Muster knows of none that this built-in agent sets");
  if (written === undefined) return inherited("it has no `permissionMode` field");
  if (agent.scope === "plugin") return inherited("a plugin agent's `permissionMode` is ignored");
  if (!release.read(permissionModeField)) return inherited("the release has no `permissionMode` field");
  const value = written === MANUAL_MODE && release.read(manualPermissionMode) ? "default" : written;
  if (!PERMISSION_MODES.includes(value)) return inherited(`${code(written)} is not a known mode`);
  if (mode === "main") return inherited("a main agent's own has no effect");
  if (OVERRIDING_MODES.includes(parent)) return inherited(`${code(parent)} overrides the frontmatter`);
  if (value === "bypassPermissions" && release.read(bypassNeedsParent)) {
    return inherited("an agent cannot give itself `bypassPermissions`");
  }
  return {
    value,
    reason: "its `permissionMode` field, unless the session is in acceptEdits, auto or bypassPermissions",
  };
}

function startingMode({ settings }: Surroundings, release: Release): string {
  const mode = setting(settings, "permissions", "defaultMode");
  if (typeof mode === "string" && PERMISSION_MODES.includes(mode)) return mode;
  return mode === undefined && release.read(autoModeByDefault) ? "auto" : "default";
}
