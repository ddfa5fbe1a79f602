import { deepStrictEqual } from "node:assert";
import { readLog } from "../../runtime/guard/log_file.ts";
import recorded from "../fixtures/guard/hook-payloads.json" with { type: "json" };
import { BRIEF, call, finished, REPORT, send, user } from "./inputs.ts";
import { answerOf, installGuard, which } from "./plugin.ts";

// The recorded reports have three lines.
const env = { AGENT_RELAY_GUARD_ECHO_MIN_LINES: "3" };

for (const runtime of ["deno", "node", "bun"]) {
  const ignore = !which(runtime);

  for (const { release, payloads } of recorded.sequences) {
    Deno.test(`${runtime} alone on the PATH refuses only the relay in the run on ${release}`, { ignore }, () => {
      using guard = installGuard({ programs: [runtime] });
      const inputs = structuredClone(payloads);
      const handBack = inputs.find(({ tool_name }) => tool_name === "SubagentHandback");
      if (handBack) {
        // This run has a two-word report and no relay. Give it both, the relay before SubagentStop has come.
        handBack.tool_input.message = REPORT;
        inputs.splice(-1, 0, { ...call(`@SECOND\n${REPORT}`), session_id: handBack.session_id });
      }
      const isRelay = (input) => input.hook_event_name === "PreToolUse" && input.tool_input.prompt?.includes("@SECOND");
      deepStrictEqual(
        inputs.map((input) => answerOf(guard.run(input, { env }))),
        inputs.map((input) => isRelay(input) ? "deny" : "pass"),
      );
      deepStrictEqual(readLog(guard.state).map(({ rule }) => rule), [undefined, "pasted-report"]);
    });
  }

  Deno.test(`${runtime} in exec form keeps a history for one session and one task`, { ignore }, () => {
    using guard = installGuard({ programs: [runtime], runtime, target: "latest" });
    const steps = [
      [finished("a", BRIEF, REPORT), "pass"],
      [send("a", REPORT), "deny"],
      [call(BRIEF), "ask"],
      [{ ...call(REPORT), session_id: "s2" }, "pass"],
      [{ ...call(REPORT), session_id: undefined }, "pass"],
      [user(), "pass"],
      [call(REPORT), "pass"],
    ];
    deepStrictEqual(steps.map(([input]) => answerOf(guard.run(input))), steps.map(([, answer]) => answer));
  });
}
