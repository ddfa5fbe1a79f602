// How long a decision of the guard takes, against an empty script, and how that grows with its input.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import type { Platform } from "../../core/tables/mod.ts";
import { scaffold } from "../../mod.ts";
import { hardware, medians, printTable, run } from "./measure.ts";

type Runtime = "node" | "bun" | "deno";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "muster-bench-"));
const empty = path.join(scratch, "empty.mjs");
fs.writeFileSync(empty, "");

const lines = (count: number, tag: string): string =>
  Array.from({ length: count }, (_, line) => `Finding in the module ${tag}-${line}: the parser drops a token.`).join(
    "\n",
  );

/** A plugin for one runtime with a history of completed agents, and a way to send it events: to the launcher, or `start`. */
function guardOn(
  runtime: Runtime,
  agents: number,
  reportLines: number,
  start?: string[],
): { decide(): void; report(): void } {
  const root = fs.mkdtempSync(path.join(scratch, "kit-"));
  for (const [file, text] of Object.entries(scaffold({ runtime }).files)) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  }
  const env = {
    PATH: process.env.PATH,
    HOME: root,
    CLAUDE_PLUGIN_ROOT: root,
    CLAUDE_PLUGIN_DATA: path.join(root, "data"),
  };
  const send = (event: object): string =>
    run(start ?? ["sh", path.join(root, "hooks/guard.sh"), "call"], {
      env,
      input: JSON.stringify({ session_id: "s", tool_name: "Agent", ...event }),
    });
  const complete = (id: string, text: string): string =>
    send({
      hook_event_name: "PostToolUse",
      tool_use_id: id,
      tool_input: { subagent_type: "worker", prompt: lines(8, `task-${id}`) },
      tool_response: { status: "completed", agentId: id, content: [{ type: "text", text }] },
    });
  const prompt = lines(reportLines, "0");
  for (let agent = 0; agent < agents; agent++) complete(String(agent), lines(reportLines, String(agent)));
  return {
    report: () => complete("0", prompt),
    decide() {
      const answer = send({
        hook_event_name: "PreToolUse",
        tool_use_id: "t",
        tool_input: { subagent_type: "next", prompt },
      });
      if (!answer.includes('"deny"')) throw new Error(`the guard passed a relay on ${runtime}`);
    },
  };
}

function hookCommand(platforms: Platform[]): string {
  return JSON.parse(scaffold({ platforms }).files["hooks/hooks.json"]).hooks.PreToolUse[0].hooks[0].command;
}

try {
  const runtimes = (["node", "bun", "deno"] as const).filter((runtime) =>
    spawnSync(runtime, ["--version"]).status === 0
  );
  console.log(
    `${hardware()}; ${runtimes.map((name) => `${name} ${/\d[\d.]+/.exec(run([name, "--version"]))}`).join(", ")}\n`,
  );

  const bare = (runtime: Runtime) => () =>
    run([runtime, ...runtime === "deno" ? ["run", "--no-config"] : [], empty], {
      env: { PATH: process.env.PATH, HOME: scratch },
    });
  const times = medians(61, runtimes.flatMap((runtime) => [bare(runtime), guardOn(runtime, 5, 40).decide]));
  printTable(
    ["runtime", "decision ÷ its own empty script", `decision ÷ ${runtimes[0]}'s empty script`],
    runtimes.map((
      runtime,
      index,
    ) => [runtime, times[2 * index + 1] / times[2 * index], times[2 * index + 1] / times[0]]),
  );

  const forBoth = hookCommand(["windows"]);
  const shells = [
    { argv: ["sh", "-c"], plain: hookCommand(["linux"]), runs: 61 },
    { argv: ["pwsh", "-NoProfile", "-Command"], plain: 'node "$env:CLAUDE_PLUGIN_ROOT/hooks/guard.mjs"', runs: 11 },
  ].filter(({ argv }) => spawnSync(argv[0], [...argv.slice(1), "exit"]).status === 0);
  printTable(
    ["shell", "on node, the command for two shells ÷ a command for this one"],
    shells.map(({ argv, plain, runs }) => {
      const [both, one] = medians(runs, [forBoth, plain].map((line) => guardOn("node", 1, 40, [...argv, line]).decide));
      return [argv[0], both / one];
    }),
  );

  const [small, large, few, many] = [[1, 8_500], [1, 85_000], [50, 40], [500, 40]]
    .map(([agents, reportLines]) => guardOn(runtimes[0], agents, reportLines));
  const growth = medians(7, [small.report, large.report, small.decide, large.decide, few.decide, many.decide]);
  printTable(
    [`ten times the input, on ${runtimes[0]}`, "time ÷ time before"],
    ["recording a report, 0.5 MB to 5 MB", "refusing its paste", "a decision after 50 agents, then 500"]
      .map((work, index) => [work, growth[2 * index + 1] / growth[2 * index]]),
  );
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
