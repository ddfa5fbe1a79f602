import { deepStrictEqual, strictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { parseLog } from "../../core/guard/log.ts";
import { readServerCall, serverRefusal } from "../../core/guard/servers.ts";
import { answerOf, installGuard } from "./plugin.ts";

const serverFor = (...agents) => [{ id: "plugin:kit:db", toolPrefix: "mcp__plugin_kit_db__", agents }];
const QUERY = { hook_event_name: "PreToolUse", tool_name: "mcp__plugin_kit_db__query", tool_input: {} };
const resource = (server) => ({ ...QUERY, tool_name: "ReadMcpResourceTool", tool_input: { server } });
const by = (agent_type, call = QUERY) => ({ ...call, agent_id: "a1", agent_type });

Deno.test("a server with agents is refused to every other caller", () => {
  for (
    const [agents, input, refused] of [
      [["kit:research:*"], by("kit:research:scout"), false],
      [["kit:research:*"], by("kit:build:implementer"), true],
      [["kit:research:*"], QUERY, true],
      [["kit:research:*"], resource("plugin:kit:db"), true],
      [["kit:research:*"], resource("plugin:kit:other"), false],
      [["kit:research:*"], { ...QUERY, tool_name: "mcp__plugin_kit_dbx__query" }, false],
      [["kit:scout"], by("kit:scout2"), true],
      [["kit:lead"], { ...QUERY, agent_type: "kit:lead" }, false],
      [["main"], QUERY, false],
      [["main"], by("main"), true],
      [["*"], QUERY, true],
      [[], by("kit:scout"), true],
    ]
  ) {
    const reason = serverRefusal(readServerCall(input), "kit", serverFor(...agents));
    strictEqual(reason !== undefined, refused, JSON.stringify([agents, input]));
  }
});

Deno.test("the generated hook refuses a server and logs that, with the relay checks off too", () => {
  using guard = installGuard({ servers: serverFor("kit:worker"), relay: "off", programs: ["node"] });
  deepStrictEqual([QUERY, by("kit:worker")].map((input) => answerOf(guard.run(input))), ["deny", "pass"]);
  const log = parseLog(readFileSync(`${guard.state}/calls.jsonl`, "utf8"));
  deepStrictEqual(log.map(({ tool, rule }) => [tool, rule]), [[QUERY.tool_name, "restricted-server"]]);
});

Deno.test("a server and a nested agent are refused however large the call is", () => {
  using guard = installGuard({ servers: serverFor("kit:worker"), programs: ["node"] });
  const prompt = "x".repeat(30_000_000);
  const spawn = { ...by("kit:worker"), tool_name: "Agent", tool_input: { prompt, subagent_type: "kit:worker" } };
  const inputs = [{ ...QUERY, tool_input: { prompt } }, spawn];
  deepStrictEqual(inputs.map((input) => answerOf(guard.run(input))), ["deny", "deny"]);
});
