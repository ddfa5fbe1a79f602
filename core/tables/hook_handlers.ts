/** What the value of a handler's key must be. */
export type HandlerValue =
  | "string"
  | "boolean"
  | "seconds"
  | "url"
  | "strings"
  | "headers"
  | "object"
  | readonly string[];

/** The keys of one type of hook handler. */
export interface HandlerKeys {
  readonly required: Readonly<Record<string, HandlerValue>>;
  readonly optional: Readonly<Record<string, HandlerValue>>;
}

const COMMON = { if: "string", timeout: "seconds", statusMessage: "string", once: "boolean" } as const;
const ASKS_A_MODEL = { required: { prompt: "string" }, optional: { ...COMMON, model: "string" } } as const;

/** The keys of each type of handler, besides `type`. */
export const HANDLER_KEYS: ReadonlyMap<string, HandlerKeys> = new Map<string, HandlerKeys>([
  ["command", {
    required: { command: "string" },
    optional: {
      ...COMMON,
      args: "strings",
      async: "boolean",
      asyncRewake: "boolean",
      shell: ["bash", "powershell"],
      onFailure: ["block", "continue"],
    },
  }],
  ["http", { required: { url: "url" }, optional: { ...COMMON, headers: "headers", allowedEnvVars: "strings" } }],
  ["mcp_tool", { required: { server: "string", tool: "string" }, optional: { ...COMMON, input: "object" } }],
  ["prompt", ASKS_A_MODEL],
  ["agent", ASKS_A_MODEL],
]);
