import script from "../../../templates/guard/guard.mjs" with { type: "text" };
import powerShellLauncher from "../../../templates/guard/guard.ps1" with { type: "text" };
import launcher from "../../../templates/guard/guard.sh" with { type: "text" };
import { code } from "../../base/text.ts";
import { CONFIG_FILE, type GuardConfig } from "../../guard/config.ts";
import { firstSentence } from "../../guard/delegation.ts";
import { GUARD_VARIABLES } from "../../guard/options.ts";
import { RESOURCE_TOOL, type RestrictedServer } from "../../guard/servers.ts";
import { STATE_SUBFOLDER } from "../../guard/state_folder.ts";
import type { Gate } from "../../tables/gates/gate.ts";
import {
  askRefusesHeadless,
  callerAgentId,
  guardExecForm,
  pluginDataFolder,
  sessionStartText,
  stopReport,
} from "../../tables/gates/guard.ts";
import { everyRelease, formatRanges, releasesWhere } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";
import { fill } from "../files.ts";
import { guardCommand, missingRuntime, PLUGIN_DATA, PLUGIN_ROOT, type Runtime, RUNTIME_FLAGS } from "./launchers.ts";
import { coversWindows } from "./twins.ts";

/** What a plugin asks of its guard. */
export interface GuardSetup {
  name: string;
  target: Target;
  /** Exact ids, with globs already expanded. `*` is every agent. */
  deniedAgents: readonly string[];
  /** The plugin's agents that are not denied. */
  roles: readonly { id: string; description: string }[];
  depth: number;
  servers?: readonly RestrictedServer[];
  relay: "enforce" | "log" | "off";
  runtime: "auto" | "node" | "deno" | "bun";
}

const SCRIPT = "hooks/guard.mjs";
const TIMEOUT_SECONDS = 10;

/** PowerShell can take seconds to start on a busy machine, and a call passes when its hook runs out of time. */
const WINDOWS_TIMEOUT_SECONDS = 30;

/** In the order that the launcher tries them: fastest first, by `deno task bench:guard`. */
const RUNTIMES: readonly Runtime[] = ["bun", "deno", "node"];

/** What the guard reads from its file of settings. */
export function guardConfig(setup: GuardSetup): GuardConfig {
  const { name, deniedAgents, depth, relay, servers = [] } = setup;
  const roles = setup.roles.map(({ id, description }) => ({ id, summary: firstSentence(description) }));
  return { name, deniedAgents, roles, depth, relay, ...servers.length > 0 && { servers } };
}

/** The guard's files by path in the plugin. `hooks/hooks.json` is not among them: see {@link guardHooks}. */
export function guardFiles(setup: GuardSetup): Record<string, string> {
  return {
    [SCRIPT]: script,
    "hooks/guard.sh": launcherText(setup),
    ...coversWindows(setup.target) && { "hooks/guard.ps1": powerShellLauncherText(setup) },
    [`hooks/${CONFIG_FILE}`]: `${JSON.stringify(guardConfig(setup), null, 2)}\n`,
  };
}

/** The guard's matcher groups by event, in a form that every release of the target runs. */
export function guardHooks(setup: GuardSetup): Record<string, unknown[]> {
  const runtime = execRuntime(setup);
  const launcherHook = (mode: "call" | "start" | "probe"): unknown => ({
    type: "command",
    command: guardCommand(mode, setup.target),
    timeout: coversWindows(setup.target) ? WINDOWS_TIMEOUT_SECONDS : TIMEOUT_SECONDS,
  });
  // A runtime that is missing cannot say so itself, so the launcher still looks for it at session start.
  const start = runtime ? [execHook(runtime), launcherHook("probe")] : [launcherHook("start")];
  const hooks: Record<string, unknown[]> = { SessionStart: [{ hooks: start }] };
  const call = [runtime ? execHook(runtime) : launcherHook("call")];
  if (setup.relay !== "off") {
    hooks.UserPromptSubmit = [{ hooks: call }];
    hooks.PreToolUse = [{ matcher: "Agent|Task|SendMessage|SubagentHandback", hooks: call }];
    hooks.PostToolUse = [{ matcher: "Agent|Task|SendMessage", hooks: call }];
    hooks.SubagentStop = [{ hooks: call }];
  } else if (setup.deniedAgents.length > 0 || setup.depth === 1) {
    hooks.PreToolUse = [{ matcher: "Agent|Task", hooks: call }];
  }
  if (setup.servers?.length) {
    const matcher = [...setup.servers.map(({ toolPrefix }) => `${toolPrefix}.*`), RESOURCE_TOOL].join("|");
    hooks.PreToolUse = [...hooks.PreToolUse ?? [], { matcher, hooks: call }];
  }
  return hooks;
}

/** What the guard cannot do on some releases of the target. */
export function guardNotes({ target, runtime, relay, depth, servers = [] }: GuardSetup): string[] {
  const notes: string[] = [];
  const noteWithout = (gate: Gate<boolean>, consequence: string) => {
    const lacking = releasesWhere(target, (release) => !release.read(gate));
    if (lacking.length > 0) notes.push(`On ${formatRanges(lacking)} ${consequence}.`);
  };
  noteWithout(sessionStartText, "the rules in delegation.md do not reach the model");
  if (relay !== "off" || depth === 1) {
    noteWithout(callerAgentId, "the guard cannot tell a subagent's calls from the main conversation's");
  }
  if (servers.length > 0) {
    noteWithout(callerAgentId, "the guard takes every call to an MCP server for one by the main conversation");
  }
  if (relay !== "off") {
    noteWithout(
      stopReport,
      "the guard does not see a background agent's report, so it cannot refuse a prompt that pastes one",
    );
    noteWithout(pluginDataFolder, "a plugin has no data folder, so the guard keeps its state in ~/.local/state/muster");
  }
  if (relay === "enforce") {
    noteWithout(
      askRefusesHeadless,
      'a repeated prompt is let through in headless mode (`claude -p`), where a hook\'s "ask" has no effect',
    );
  }
  const shellOnly = runtime === "auto" || coversWindows(target)
    ? []
    : releasesWhere(target, (release) => !release.read(guardExecForm));
  if (shellOnly.length > 0) {
    notes.push(
      `On ${formatRanges(shellOnly)} a hook cannot start ${runtime} without a shell, ` +
        `so the guard needs sh (on Windows, Git Bash) on every release.`,
    );
  }
  return notes;
}

/** What a plugin with no guard asks for in vain. */
export function unguardedNotes({ deniedAgents, servers = [] }: GuardSetup): string[] {
  return [
    "The guard is off, so pasted reports are not checked, and Claude gets no delegation rules at the start of a session.",
    ...deniedAgents.length > 0 ? ["The guard is off, so agents are denied only where the settings are applied."] : [],
    ...servers.map(({ id }) => `The guard is off, so every agent can call ${code(id)}: its \`agents\` has no effect.`),
  ];
}

/** The runtime to start without a shell, where that can be done. */
function execRuntime({ runtime, target }: GuardSetup): Runtime | undefined {
  return runtime !== "auto" && everyRelease(target, (release) => release.read(guardExecForm)) ? runtime : undefined;
}

function execHook(runtime: Runtime): unknown {
  // Bun reads the config files of the folder that it starts in.
  const folder = runtime === "bun" ? [`--cwd=${PLUGIN_ROOT}`] : [];
  const args = [...folder, ...runtimeArguments(runtime, PLUGIN_ROOT, `${PLUGIN_DATA}/${STATE_SUBFOLDER}`)];
  return { type: "command", command: runtime, args, timeout: TIMEOUT_SECONDS };
}

function runtimeArguments(runtime: Runtime, root: string, state: string): string[] {
  const permissions = runtime === "deno"
    ? [`--allow-read=${root},${state}`, `--allow-write=${state}`, `--allow-env=${GUARD_VARIABLES.join(",")}`]
    : [];
  return [...RUNTIME_FLAGS[runtime], ...permissions, `${root}/${SCRIPT}`];
}

/** What the two launchers say alike. */
function launcherValues({ runtime }: GuardSetup): Record<string, string> {
  const runtimes = runtime === "auto" ? RUNTIMES : [runtime];
  return { subfolder: STATE_SUBFOLDER, runtimes: runtimes.join(" "), missing: missingRuntime(runtimes) };
}

function launcherText(setup: GuardSetup): string {
  const line = (runtime: Runtime): string => [runtime, ...runtimeArguments(runtime, ".", '"$state"')].join(" ");
  return fill(launcher, {
    ...launcherValues(setup),
    // Escaped for the JSON that the launcher prints, then quoted for the shell.
    name: `'${JSON.stringify(setup.name).slice(1, -1).replaceAll("'", `'\\''`)}'`,
    bun: line("bun"),
    deno: line("deno"),
  });
}

function powerShellLauncherText(setup: GuardSetup): string {
  const words = (runtime: Runtime): string =>
    runtimeArguments(runtime, ".", "$state").map((word) => /[$,]/.test(word) ? `"${word}"` : word).join(" ");
  // Windows PowerShell reads a script in the system's code page, so the name is escaped down to ASCII, for JSON.
  const name = setup.name.replace(/[^\w .-]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return fill(powerShellLauncher, {
    ...launcherValues(setup),
    name: `'${name}'`,
    bun: words("bun"),
    deno: words("deno"),
  });
}
