/**
 * Muster generates a team's Claude Code plugin and says what it will do on every release that the team runs.
 *
 * This module touches no file, process or network. Files come in through a {@link Source}, and go out as text.
 * A function that is given an argument it cannot use throws a {@link UsageError} that names the argument.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 * import { check, fails, memorySource, resolveAgents, scaffold } from "./mod.ts";
 *
 * const { files } = scaffold({ name: "kit", preset: "review" });
 * const source = memorySource(files);
 * deepStrictEqual(fails(check(source).findings, true), false);
 *
 * const [{ agents }] = resolveAgents(source, "latest", { pluginDirs: ["/"] });
 * deepStrictEqual(agents[0].id, "kit:review:reviewer");
 * ```
 *
 * @module
 */

export { VERSION } from "./core/base/version.ts";
export * from "./library/changes.ts";
export * from "./library/check.ts";
export * from "./library/gates.ts";
export * from "./library/guard.ts";
export * from "./library/ids.ts";
export * from "./library/plan.ts";
export * from "./library/policy.ts";
export * from "./library/render.ts";
export * from "./library/session.ts";
