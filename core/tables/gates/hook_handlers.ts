import { arrivals, type Gate, observed } from "./gate.ts";

function checked(key: string, ...changes: string[]): [string, Gate<boolean>] {
  return [key, {
    id: `hooks.checks.${key}`,
    summary: `A hook handler is malformed when its \`${key}\` has a wrong value. Earlier, the key is unknown.`,
    history: arrivals("2.1.62", ...changes),
    evidence: observed("hooks/handler-values"),
  }];
}

/** Whether a release checks the value of a handler's key, for the keys that came late. */
export const handlerKeyChecked: ReadonlyMap<string, Gate<boolean>> = new Map([
  checked("args", "2.1.139"),
  checked("asyncRewake", "2.1.64", "2.1.67", "2.1.69"),
  checked("if", "2.1.85"),
  checked("onFailure", "2.1.295"),
  checked("shell", "2.1.81"),
]);

export const hookCondition: Gate<boolean> = {
  id: "hooks.if",
  summary: "A hook handler with `if` runs only for the tool calls that match it. Earlier, the key is ignored.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.85", value: true }],
  evidence: observed("hooks/handler-effects"),
};

export const asyncHooks: Gate<boolean> = {
  id: "hooks.async",
  summary: "A hook handler with `async` runs in the background, and so blocks nothing.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.15", value: true }],
  evidence: observed("hooks/handler-effects"),
};

export const userConfigNeedsExecForm: Gate<boolean> = {
  id: "hooks.userConfigNeedsExecForm",
  summary: "A plugin's hook fails when it has `${user_config.*}` in a command without `args`.",
  history: [{ since: "2.1.75", value: false }, { since: "2.1.207", value: true }],
  evidence: observed("plugins/style-and-option"),
};

export const forcedPluginKeepsHooks: Gate<boolean> = {
  id: "hooks.forcedPluginKeepsHooks",
  summary: "The hooks of a plugin that managed settings enable run despite `allowManagedHooksOnly`.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.101", value: true }],
  evidence: observed("hooks/managed-only"),
};

export const frontmatterFaultTolerated: Gate<boolean> = {
  id: "hooks.frontmatter.faultTolerated",
  summary: "The other hooks in frontmatter run beside a malformed one, unless its event can refuse a call.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.257", value: true }],
  evidence: observed("hooks/frontmatter"),
};

export const skillHooks: Gate<boolean> = {
  id: "hooks.frontmatter.skill",
  summary: "The hooks in the frontmatter of a project's or user's skill or command run once it is invoked.",
  history: [{ since: "2.0.77", value: true }],
  evidence: observed("hooks/frontmatter"),
};

export const pluginSkillHooks: Gate<boolean> = {
  id: "hooks.frontmatter.pluginSkill",
  summary: "The hooks in the frontmatter of a plugin's skill run once it is invoked.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.94", value: true }],
  evidence: observed("hooks/frontmatter"),
};

export const pluginCommandHooks: Gate<boolean> = {
  id: "hooks.frontmatter.pluginCommand",
  summary: "The hooks in the frontmatter of a plugin's command run once it is invoked.",
  history: [{ since: "2.0.77", value: false }],
  evidence: observed("hooks/frontmatter"),
};
