import { deepStrictEqual } from "node:assert";
import { runOnRelease } from "../../../generator/harness/run.ts";
import { memorySource, planSync } from "../../../mod.ts";
import { readCase } from "../../support/cases.ts";
import { SAMPLE } from "./support.ts";

const AGENT = "---\ndescription: Works.\n---\nWork.\n";
const OWN = {
  "kit/muster.yaml": 'name: kit\nmcp:\n  db: { command: node, args: [/case/mcp.cjs], agents: ["kit:research:*"] }\n',
  "kit/agents/research/scout.md": AGENT,
  "kit/agents/other.md": AGENT,
};
const QUERY = { tool: "mcp__plugin_kit_db__query", input: {} };
const spawn = (subagent_type, prompt) => ({ tool: "Agent", input: { subagent_type, description: "d", prompt } });

for (const version of SAMPLE) {
  Deno.test(`on ${version} only the listed agents reach a server`, async () => {
    const derived = planSync(memorySource(OWN), { dir: "/kit" }).plan.files.map((
      { path, after },
    ) => [path.slice(1), after]);
    const waitForServer = { tool: "Bash", input: { command: "sleep 1" } };
    const { requests } = await runOnRelease(version, {
      files: { ...OWN, ...Object.fromEntries(derived), "mcp.cjs": readCase("plugins/mcp-names").files["mcp.cjs"] },
      env: { ENABLE_TOOL_SEARCH: "false", CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1" },
      args: ["--plugin-dir", "/case/kit", "--allowedTools", QUERY.tool],
      prompt: "@main",
      script: [
        { when: "@scout", replies: [QUERY] },
        { when: "@other", replies: [QUERY] },
        {
          when: "@main",
          replies: [waitForServer, QUERY, spawn("kit:research:scout", "@scout"), spawn("kit:other", "@other")],
        },
      ],
    });
    const outcomeFor = (caller) => {
      const texts = requests.filter(({ rule }) => rule === caller).flatMap(({ results }) => results).map(({ text }) =>
        text
      );
      return /ANSWER|lets only/.exec(texts.join("\n"))?.[0];
    };
    deepStrictEqual(["@scout", "@other", "@main"].map(outcomeFor), ["ANSWER", "lets only", "lets only"]);
  });
}
