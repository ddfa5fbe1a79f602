// What the command line uses of this layer. It is not public API.
export type { HookInvocation } from "./hooks/invocation.ts";
export { isPluginFolder } from "./plugins/plugin_folder.ts";
export type { SessionOptions } from "./session/options.ts";
export { resolveSession } from "./session/session.ts";
export { variable } from "./settings/settings.ts";
