import { planApply } from "../../../core/changes/apply/plan.ts";
import { scaffold } from "../../../core/generate/scaffold.ts";
import { memorySource } from "../../../core/source/memory.ts";

export const SETTINGS = "/shop/.claude/settings.json";
export const RECORD = "/shop/.claude/muster.applied.json";
export const DEPTH = "CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH";

/** A scaffolded plugin's files below a folder. */
export function kit(options = {}, folder = `/${options.name ?? "kit"}`) {
  const { files } = scaffold({ name: "kit", target: "latest", deny: ["Read(./a)"], ...options });
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
}

/** Applies a plugin to `/shop` in a map of files, stopping after `limit` steps, and returns the plan. */
export function apply(files, options = {}, limit = Infinity) {
  const plan = planApply(memorySource(files), { plugin: "/kit", project: "/shop", ...options });
  for (const { action, path, text } of plan.steps.slice(0, limit)) {
    if (action === "write") files[path] = text;
    else delete files[path];
  }
  return plan;
}

/** The files below `/shop`. */
export function shop(files) {
  return Object.fromEntries(Object.entries(files).filter(([path]) => path.startsWith("/shop/")));
}
