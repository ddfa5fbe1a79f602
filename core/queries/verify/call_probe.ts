// Learns what a release decides about tool calls, while no command runs and no page is fetched.
import server from "../../../templates/stand_in_server.mjs" with { type: "text" };
import { isWithin } from "../../base/path.ts";
import { itemsOf, valueAt } from "../../base/values.ts";
import { fill } from "../../generate/files.ts";
import { type CallFolders, pathOfCall, type ToolCall, toolInput } from "../../model/permissions/call.ts";
import { isMcpTool } from "../../tables/tools.ts";
import type { RunRecord, Setup } from "./run.ts";
import { spawn } from "./trial.ts";

/** The folders of a session in the sandbox. */
export const SANDBOX_FOLDERS: Required<CallFolders> = { cwd: "/case/project", home: "/case/home" };

/** What a release did with a call. `untried`: the call failed, or was cancelled, before the release decided. */
export interface CallOutcome {
  readonly decision: "allow" | "ask" | "deny" | "untried";
  /** What the model was told. */
  readonly text: string;
}

/** How the calls are made and seen. */
export interface Probing {
  /** The subagent that makes them. Default: the main conversation does. */
  readonly agent?: string;
  /** Sends prompts to a stand-in for the person, who refuses each. That tells a hook's `ask` from its `deny`. */
  readonly withPrompts?: boolean;
  /** Makes one call a turn, which is slower. Some releases cancel the rest of a turn when they refuse a command. */
  readonly oneByOne?: boolean;
}

const PROMPT = "MUSTER_CALLS";
const DELEGATED = "MUSTER_DELEGATED";
const ASKED = "MUSTER_ASKED";
const PERSON = "muster-person";
/** What a stand-in answers in place of a command or a server. */
export const RAN = "MUSTER_RAN";
const PROXY_PORT = 8899;

/**
 * Takes the place of the shell, and ignores every command of the model. It lets through only the release's own look at
 * the shell's start-up state and variables, without which the release asks about more calls.
 */
const SHELL = `#!/bin/sh
case "$*" in
  *"pwd -P >"*) ;;
  *SNAPSHOT_FILE=* | *"&& env" | "-c env") exec /bin/bash "$@" ;;
esac
echo ${RAN}
`;

const SERVER = fill(server, { ASKED, PERSON, PROXY_PORT, RAN });

const START_SERVER = `#!/bin/sh
[ -x /tools/node ] && exec /tools/node /case/probe/server.mjs "$@"
exec /tools/deno run -A --quiet --no-config /case/probe/server.mjs "$@"
`;

const REFUSED =
  /has been (?:auto-)?denied|denied by your permission|(?:covered|blocked) by a (?:\w+ )?deny rule|denied access|No such tool available|blocked by permission|protected from removal/i;

/**
 * Splits calls into as few sessions as their files allow. A file must exist to be read, and must not exist to be
 * written without having been read, so a path that is written appears once in a session.
 */
export function callBatches(calls: readonly ToolCall[]): ToolCall[][] {
  const batches: { calls: ToolCall[]; files: Map<string, boolean> }[] = [];
  for (const call of calls) {
    const path = call.tool === "Glob" || call.tool === "Grep" ? undefined : pathOfCall(call, SANDBOX_FOLDERS);
    const isRead = call.tool === "Read";
    const clashes = ([other, otherIsRead]: [string, boolean]): boolean =>
      other === path ? !(isRead && otherIsRead) : other.startsWith(`${path}/`) || path!.startsWith(`${other}/`);
    let batch = batches.find(({ files }) => path === undefined || ![...files].some(clashes));
    if (!batch) batches.push(batch = { calls: [], files: new Map() });
    batch.calls.push(call);
    if (path !== undefined) batch.files.set(path, isRead);
  }
  return batches.map(({ calls }) => calls);
}

/** A session of a trusted project that makes one batch of calls. `base` has its settings, plugins and mode. */
export function callSession(
  calls: readonly ToolCall[],
  base: Setup = {},
  { agent, withPrompts, oneByOne }: Probing = {},
): Setup {
  const { cwd } = SANDBOX_FOLDERS;
  const read = calls.filter(({ tool }) => tool === "Read").map((call) => pathOfCall(call, SANDBOX_FOLDERS)!)
    .filter((path) => isWithin("/case", path)).map((path) => [path.slice("/case/".length), "text\n"]);
  const servers = new Map<string, string[]>(
    calls.some(({ tool }) => tool === "WebFetch") ? [["muster-proxy", []]] : [],
  );
  for (const tool of new Set(calls.map(({ tool }) => tool).filter(isMcpTool))) {
    const [, server, name] = /^mcp__(.+?)__(.+)$/.exec(tool)!;
    servers.set(server, [...servers.get(server) ?? [], name]);
  }
  if (withPrompts) servers.set(PERSON, [PERSON]);
  const isWindows = base.platform === "windows";
  const [command, ...script] = isWindows ? ["node", "Z:/case/probe/server.mjs"] : ["/case/probe/server"];
  const mcpServers = Object.fromEntries(
    [...servers].map(([name, args]) => [name, { command, args: [...script, ...args] }]),
  );
  const trust = isWindows ? ["home/.claude/.claude.json", `Z:${cwd}`] : ["home/.claude.json", cwd];
  const proxy = `http://127.0.0.1:${PROXY_PORT}`;
  const { prompt = PROMPT } = base;
  const made = calls.map((call) => ({ tool: call.tool, input: toolInput(call, SANDBOX_FOLDERS) }));
  const turns = oneByOne ? made : [made];
  return {
    ...base,
    prompt,
    files: {
      ...Object.fromEntries(read),
      [trust[0]]: { projects: { [trust[1]]: { hasTrustDialogAccepted: true } } },
      ...base.files,
      "probe/bash": SHELL,
      "probe/server": START_SERVER,
      "probe/server.mjs": SERVER,
      "probe/mcp.json": { mcpServers },
    },
    env: {
      ...base.env,
      ...!isWindows && { SHELL: "/case/probe/bash", CLAUDE_CODE_SHELL: "/case/probe/bash" },
      HTTP_PROXY: proxy,
      HTTPS_PROXY: proxy,
      NO_PROXY: "127.0.0.1",
      ENABLE_TOOL_SEARCH: "false",
    },
    args: [
      ...base.args ?? [],
      "--mcp-config",
      "/case/probe/mcp.json",
      ...withPrompts ? ["--permission-prompt-tool", `mcp__${PERSON}__${PERSON}`] : [],
    ],
    script: [...agent ? [{ when: DELEGATED, replies: turns }] : [], {
      when: prompt!,
      replies: [
        // The release looks at the shell when it first needs it.
        { tool: "Bash", input: { command: "true" } },
        ...agent ? [spawn(agent, DELEGATED)] : turns,
      ],
    }],
  };
}

/** What became of each call of a {@link callSession}, in their order. */
export function callOutcomes(
  calls: readonly ToolCall[],
  { events }: RunRecord,
  { agent, withPrompts }: Probing = {},
): CallOutcome[] {
  const blocks = events.filter((event) => Boolean(event.parent_tool_use_id) === Boolean(agent))
    .flatMap((event) => itemsOf(valueAt(event, "message", "content")));
  const ids = blocks.filter((block) => valueAt(block, "type") === "tool_use").map((block) => valueAt(block, "id"))
    .sort().slice(agent ? 0 : 1);
  const results = new Map(blocks.map((block) => [valueAt(block, "tool_use_id"), block]));
  const denials = new Set(
    events.flatMap((event) => itemsOf(event.permission_denials)).map((denial) => valueAt(denial, "tool_use_id")),
  );
  return calls.map((_, index) => {
    const result = ids.length === calls.length ? results.get(ids[index]) : undefined;
    if (!result) return { decision: "untried", text: "the session did not get to the call" };
    const content = valueAt(result, "content");
    const text = typeof content === "string"
      ? content
      : itemsOf(content).map((block) => valueAt(block, "text") ?? "").join("\n");
    if (valueAt(result, "is_error") !== true) return { decision: "allow", text };
    if (text.includes(ASKED)) return { decision: "ask", text };
    // The scripted model cannot stand in for auto mode's classifier.
    if (/auto mode|classifier/i.test(text)) return { decision: "untried", text };
    if (REFUSED.test(text)) return { decision: "deny", text };
    // With nobody to ask, a prompt becomes a refusal.
    if (denials.has(ids[index])) return { decision: withPrompts ? "deny" : "ask", text };
    // Some releases do not list a call that a hook blocked with its exit code.
    if (/^PreToolUse:\S+ hook error/.test(text)) return { decision: "deny", text };
    return { decision: text.includes("<tool_use_error>") ? "untried" : "allow", text };
  });
}
