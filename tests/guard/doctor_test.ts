import { deepStrictEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { doctorFiles } from "../../core/generate/derived/doctor.ts";
import { guardHooks } from "../../core/generate/derived/guard.ts";
import { installGuard, setupWith, shellStart, spawnOf, which } from "./plugin.ts";

const REPORT = Array.from({ length: 30 }, (_, n) => `Line ${n} of the report says something long enough.`).join("\n");

function installDoctor(options = {}) {
  const guard = installGuard(options);
  const files = doctorFiles(setupWith(options).target);
  for (const [path, text] of Object.entries(files)) guard.write(path, text);
  const hooks = guardHooks(setupWith(options));
  hooks.PreToolUse?.unshift({ hooks: [{ type: "command", command: `: > "\${CLAUDE_PLUGIN_ROOT}/team-hook-ran"` }] });
  guard.write("hooks/hooks.json", JSON.stringify({ hooks }));
  const data = guard.path("../my data");
  const temporary = guard.path("../tmp");
  for (const folder of [data, temporary]) mkdirSync(folder);

  /** Runs the line in the plugin's command. */
  function doctor(env = {}) {
    const [, line] = /!`(.*)`/.exec(files["commands/doctor.md"]);
    const [shell, ...flags] = shellStart(options.shell ?? "sh");
    const paths = { CLAUDE_PLUGIN_ROOT: guard.path(""), CLAUDE_PLUGIN_DATA: data };
    const { status, stdout } = spawnSync(shell, [...flags, line.replace(/\$\{(\w+)\}/g, (_, name) => paths[name])], {
      cwd: guard.path("../project"),
      env: { PATH: guard.path("../bin"), HOME: guard.path(".."), TMPDIR: temporary, ...env },
      encoding: "utf8",
    });
    equal(status, 0);
    return stdout;
  }

  function relay() {
    const send = (input) => guard.run({ session_id: "s", ...input }, { env: { CLAUDE_PLUGIN_DATA: data } });
    send(spawnOf("kit:worker", { tool_input: { subagent_type: "kit:worker", prompt: "Look." } }));
    send({ hook_event_name: "SubagentStop", agent_id: "a", agent_type: "kit:worker", last_assistant_message: REPORT });
    send(spawnOf("kit:worker", { tool_input: { subagent_type: "kit:worker", prompt: REPORT } }));
    send(spawnOf("kit:banned", { tool_input: { subagent_type: "kit:banned", prompt: "Go." } }));
  }
  return { ...guard, data, temporary, doctor, relay };
}

for (const runtime of ["node", "bun", "deno"]) {
  Deno.test(
    `The doctor passes a sound guard with only ${runtime}, from a CRLF checkout`,
    { ignore: !which(runtime) },
    () => {
      using plugin = installDoctor({ programs: [runtime], eol: "\r\n" });
      const report = plugin.doctor();
      match(report, new RegExp(`ok +runtime .*${runtime}`));
      match(report, /ok +self-test +The guard refused a pasted report and allowed a short summary/);
      doesNotMatch(report, /^fail/m);
    },
  );
}

for (const shell of ["bash", "zsh"]) {
  Deno.test(`${shell} runs the doctor's line that is written for Windows too`, { ignore: !which(shell) }, () => {
    using plugin = installDoctor({ shell, platforms: ["linux", "windows"], eol: "\r\n" });
    plugin.relay();
    match(plugin.doctor(), /^ok +runtime[^]*ok +self-test[^]*2 refused/);
  });
}

Deno.test("The self-test starts the guard in exec form when hooks.json does", () => {
  using plugin = installDoctor({ runtime: "deno", target: "latest" });
  plugin.write("hooks/guard.sh", "echo deno\n");
  match(plugin.doctor(), /ok +self-test/);
});

Deno.test("The self-test leaves nothing behind, and runs none of the team's hooks", () => {
  using plugin = installDoctor();
  match(plugin.doctor({ AGENT_RELAY_GUARD_STATE_DIR: plugin.data }), /ok +self-test/);
  deepStrictEqual([readdirSync(plugin.data), readdirSync(plugin.temporary)], [[], []]);
  equal(existsSync(plugin.path("team-hook-ran")), false);
});

Deno.test("A damaged file fails the doctor, which says what to do", () => {
  const refuseAll = `console.log('{"hookSpecificOutput":{"permissionDecision":"deny"}}')`;
  for (
    const [file, text, expected] of [
      ["guard.mjs", "", /let a pasted report through/],
      ["guard.mjs", "const {", /fails at PreToolUse/],
      ["guard.mjs", refuseAll, /refused a summary/],
      ["guard.json", "{", /guard.json is missing or damaged/],
      ["hooks.json", "{}", /does not start the guard/],
      ["guard.sh", "", /guard.sh is missing or damaged/],
    ]
  ) {
    using plugin = installDoctor();
    plugin.write(`hooks/${file}`, text);
    const report = plugin.doctor();
    match(report, expected);
    match(report, /^fail[^]*Reinstall the plugin/m);
  }
});

Deno.test("An emptied guard fails the self-test even when the relay checks are off", () => {
  for (const options of [{}, { deniedAgents: [] }, { deniedAgents: [], depth: 2 }, { deniedAgents: ["*"] }]) {
    using plugin = installDoctor({ relay: "off", ...options });
    plugin.write("delegation.md", "Delegate little.");
    doesNotMatch(plugin.doctor(), /^fail/m);
    plugin.write("hooks/guard.mjs", "");
    match(plugin.doctor(), /^fail +self-test/m);
  }
});

Deno.test("A warning from the runtime does not fail the self-test", { ignore: !which("node") }, () => {
  using plugin = installDoctor({ programs: ["node"] });
  match(plugin.doctor({ NODE_EXTRA_CA_CERTS: plugin.path("missing.pem") }), /ok +self-test/);
});

Deno.test("With no runtime the doctor still says so", () => {
  using plugin = installDoctor({ programs: [] });
  match(plugin.doctor(), /^fail +runtime .*none of .*node.*Install one/);
});

Deno.test("The doctor says what has the relay checks off or only logging", () => {
  using off = installDoctor({ relay: "off" });
  match(off.doctor(), /ok +self-test[^]*note +relay .*off.*muster.yaml/);
  using plugin = installDoctor();
  match(plugin.doctor({ AGENT_RELAY_GUARD_DISABLE: "1" }), /note +relay .*off.*AGENT_RELAY_GUARD_DISABLE/);
  match(plugin.doctor({ AGENT_RELAY_GUARD_MODE: "log" }), /note +relay .*only log.*AGENT_RELAY_GUARD_MODE/);
  match(plugin.doctor({ AGENT_RELAY_GUARD_MODE: "nonsense" }), /ok +relay/);
});

Deno.test("The summary counts calls by type, decisions and the size of what was refused", () => {
  using plugin = installDoctor();
  plugin.relay();
  const report = plugin.doctor();
  match(report, /3 calls .*1 allowed, 2 refused, 0 needed approval/);
  match(report, /by agent type: kit:worker 2, kit:banned 1/);
  match(report, new RegExp(`refused: 2 calls, ${(REPORT.length + 3).toLocaleString("en-US")} characters`));
});

Deno.test("In log mode the summary says what would have been refused", () => {
  using plugin = installDoctor({ relay: "log" });
  plugin.relay();
  match(plugin.doctor(), /2 allowed, 1 refused[^]*log mode would have refused: 1 call,/);
});

Deno.test("The command allows exactly the line that it runs, and the model cannot invoke it", () => {
  for (const [platforms, tools] of [[undefined, ["Bash"]], [["windows"], ["Bash", "PowerShell"]]]) {
    const text = doctorFiles(setupWith({ platforms }).target)["commands/doctor.md"];
    const [, line] = /!`(.*)`/.exec(text);
    deepStrictEqual(text.match(/(?<=^ {2}- ').*(?='$)/gm), tools.map((tool) => `${tool}(${line})`));
    match(text, /^disable-model-invocation: true$/m);
  }
});
