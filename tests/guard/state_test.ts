import { deepStrictEqual, doesNotMatch, match, ok, strictEqual } from "node:assert";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { readEvent, recordOf } from "../../mod.ts";
import { appendLog, readLog } from "../../runtime/guard/log_file.ts";
import { readHistory, sessionFolder, writeRecord } from "../../runtime/guard/state.ts";
import { BRIEF, call, finished, launched, lines, REPORT, stop, user } from "./inputs.ts";
import { answerOf, installGuard, spawnOf, START, which } from "./plugin.ts";

const RUNTIME = which("node") ? "node" : "deno";

const install = (options) => installGuard({ programs: [RUNTIME], ...options });
const answers = (guard, inputs, env) => inputs.map((input) => answerOf(guard.run(input, { env })));
const filesIn = (folder) =>
  fs.readdirSync(folder, { recursive: true }).map((name) => join(folder, name)).filter((p) => fs.statSync(p).isFile());

/** Runs the launcher after a line of shell that changes what the process may do. */
function runAfter(guard, line, input, options = {}) {
  const { status, stdout, stderr } = spawnSync(which("sh"), [
    "-c",
    `${line}; sh "$0" call`,
    guard.path("hooks/guard.sh"),
  ], {
    env: guard.variables,
    input: JSON.stringify(input),
    encoding: "utf8",
    ...options,
  });
  return { code: status, stdout, stderr };
}

Deno.test("fifty hooks at once lose no record and no line of the log", async () => {
  using guard = install();
  const inputs = Array.from({ length: 50 }, (_, n) => stop(`a${n}`, REPORT));
  await Promise.all([...inputs, ...Array(10).fill(call("Go."))].map((input) => {
    const hook = spawn(which("sh"), [guard.path("hooks/guard.sh"), "call"], {
      env: guard.variables,
      stdio: ["pipe", "ignore", "ignore"],
    });
    hook.stdin.end(JSON.stringify(input));
    return once(hook, "close");
  }));
  strictEqual(new Set(readHistory(sessionFolder(guard.state, "s1")).map(({ agent }) => agent)).size, 50);
  strictEqual(readLog(guard.state).length, 10);
});

Deno.test("what a killed hook leaves, and records that are corrupt or of another format, spoil no others", () => {
  using guard = install();
  answers(guard, [stop("a", REPORT)]);
  const [path] = filesIn(guard.state);
  const whole = fs.readFileSync(path, "utf8");
  const marker = (format) => JSON.stringify({ format, time: Date.now() });
  const leftovers = [whole.slice(0, 99), "", "null", '{"format":1,"time":1,"agent":"b","report":[7]}', marker(2)];
  const named = (name) => join(dirname(path), `999999999999999-${name}`);
  leftovers.forEach((text, n) => fs.writeFileSync(named(`${n}.json`), text));
  fs.writeFileSync(named("x.part"), marker(1));
  fs.writeFileSync(join(guard.state, "calls.jsonl"), '\n{"format":1,"ti');
  deepStrictEqual(answers(guard, [call(REPORT), call("Go.")]), ["deny", "pass"]);
  strictEqual(readLog(guard.state).length, 2);
});

Deno.test("a write that runs out of room leaves no record, and the next call works", () => {
  using guard = install();
  const long = lines(2000, "queue").join("\n");
  answers(guard, [stop("a", REPORT)]);
  // A limit on file size cuts a write short, for root too.
  strictEqual(runAfter(guard, "ulimit -f 1", stop("b", long)).code, 0);
  strictEqual(runAfter(guard, "ulimit -f 0", call(REPORT)).stdout, "");
  deepStrictEqual(answers(guard, [call(long), call(REPORT)]), ["pass", "deny"]);
});

Deno.test("a read-only state folder lets relays pass, and the deny list holds", () => {
  using guard = install({ programs: [] });
  // A copy, since the runtime's own folder may be closed to other users.
  fs.copyFileSync(which(RUNTIME), guard.path(`../bin/${RUNTIME}`));
  answers(guard, [stop("a", REPORT)]);
  const folders = [guard.state, sessionFolder(guard.state, "s1")];
  fs.chmodSync(guard.path(".."), 0o755);
  for (const path of [...filesIn(guard.state), ...folders]) fs.chmodSync(path, 0o555);
  // Permissions do not bind root.
  const nobody = Deno.uid() === 0 ? { uid: 65534, gid: 65534 } : {};
  const inputs = [stop("b", REPORT), user(), call(REPORT), spawnOf("kit:banned")];
  const answered = inputs.map((input) => answerOf(runAfter(guard, ":", input, nobody)));
  for (const folder of folders) fs.chmodSync(folder, 0o700);
  deepStrictEqual(answered, ["pass", "pass", "pass", "deny"]);
});

Deno.test("a state folder that cannot be made is reported at session start, beside the rules", () => {
  using guard = install();
  guard.write("delegation.md", "Be brief.");
  const env = { AGENT_RELAY_GUARD_STATE_DIR: guard.path("delegation.md") };
  const { systemMessage, hookSpecificOutput } = JSON.parse(guard.run(START, { env }).stdout);
  match(systemMessage, /cannot keep its records/);
  strictEqual(hookSpecificOutput.additionalContext, "Be brief.");
  deepStrictEqual(answers(guard, [stop("a", REPORT), call(REPORT)], env), ["pass", "pass"]);
});

Deno.test("Deno may write the state folder wherever the variables put it", () => {
  using guard = installGuard();
  const rows = [
    [{ AGENT_RELAY_GUARD_STATE_DIR: guard.path("../a b/$c") }, "../a b/$c"],
    [{ AGENT_RELAY_GUARD_STATE_DIR: "relative" }, "../plugin data"],
    [{ CLAUDE_PLUGIN_DATA: "" }, "../.local/state/muster"],
  ];
  for (const [env, folder] of rows) {
    deepStrictEqual(answers(guard, [stop("a", REPORT), call(REPORT)], env), ["pass", "deny"], folder);
    strictEqual(readLog(guard.path(`${folder}/relay-guard`)).length, 1);
  }
});

Deno.test("a state folder with a comma, which Deno cannot be granted, is reported and the deny list holds", () => {
  using guard = installGuard();
  const env = { AGENT_RELAY_GUARD_STATE_DIR: guard.path("../a,,b") };
  match(JSON.parse(guard.run(START, { env }).stdout).systemMessage, /cannot keep its records/);
  deepStrictEqual(answers(guard, [spawnOf("kit:banned")], env), ["deny"]);
});

Deno.test("a hook killed in mid-write leaves the next call working", { ignore: !which("node") }, () => {
  using guard = install();
  guard.write(
    "die.cjs",
    `const fs = require("fs"), write = fs.writeFileSync;
    fs.writeFileSync = (path, text) => { write(path, text.slice(0, 99)); process.kill(process.pid, "SIGKILL"); };`,
  );
  const env = { NODE_OPTIONS: `--require "${guard.path("die.cjs")}"` };
  strictEqual(guard.run(stop("a", REPORT), { env }).code, 0);
  deepStrictEqual(filesIn(guard.state).map((path) => fs.statSync(path).size), [99]);
  deepStrictEqual(answers(guard, [call(REPORT), stop("a", REPORT), call(REPORT)]), ["pass", "pass", "deny"]);
});

Deno.test("files are private, hold no text, and are not named by ids", () => {
  using guard = install();
  const inputs = [finished("../../agent", BRIEF, REPORT), call(REPORT)].map((input) => ({
    ...input,
    session_id: "../x",
  }));
  deepStrictEqual(answers(guard, inputs), ["pass", "deny"]);
  strictEqual(filesIn(guard.state).length, 2);
  for (const path of filesIn(guard.state)) {
    deepStrictEqual([path, dirname(path)].map((path) => fs.statSync(path).mode & 0o777), [0o600, 0o700]);
    doesNotMatch(fs.readFileSync(path, "utf8"), /cache|Review/);
  }
});

Deno.test("log mode notes what it would have done, and a disabled guard keeps no records", () => {
  using guard = install({ relay: "log" });
  const inputs = [finished("a", BRIEF, REPORT), call(REPORT), call(BRIEF), spawnOf("kit:banned")];
  const expected = ["pass", "pass", "pass", "deny"];
  deepStrictEqual(answers(guard, inputs, { AGENT_RELAY_GUARD_DISABLE: "1" }), expected);
  deepStrictEqual(readHistory(sessionFolder(guard.state, "s1")), []);
  deepStrictEqual(answers(guard, inputs), expected);
  deepStrictEqual(
    readLog(guard.state).slice(3).map(({ size, decision, rule, would }) => [size, decision, rule, would]),
    [
      [REPORT.length, "pass", "pasted-report", "deny"],
      [BRIEF.length, "pass", "repeated-prompt", "ask"],
      [0, "deny", "denied-agent", undefined],
    ],
  );
  deepStrictEqual(answers(guard, [call(REPORT)], { AGENT_RELAY_GUARD_MODE: "enforce" }), ["deny"]);
});

Deno.test("an agent that outlives the user's next prompt keeps its report but not its prompt", () => {
  using guard = install();
  const inputs = [launched("a", BRIEF), user(), stop("a", REPORT), call(BRIEF), call(REPORT)];
  deepStrictEqual(answers(guard, inputs).slice(3), ["pass", "deny"]);
});

Deno.test("the log stays bounded and keeps the newest calls", () => {
  using guard = install();
  const entry = { tool: "Agent", type: "t".repeat(100), caller: "main", size: 1, decision: "pass" };
  for (let time = 1; time <= 4000; time++) appendLog(guard.state, { time, ...entry });
  ok(filesIn(guard.state).reduce((sum, path) => sum + fs.statSync(path).size, 0) < 520 * 1024);
  deepStrictEqual(readLog(guard.state).at(-1), { time: 4000, ...entry });
});

Deno.test("the sweep deletes the guard's own old files and nothing else", () => {
  using guard = install();
  answers(guard, [stop("a", REPORT), call("Go.")]);
  const old = sessionFolder(guard.state, "s1");
  const others = [join(old, "notes.json"), join(guard.state, "notes.txt"), guard.path("000000000000001-a.json")];
  for (const path of others) fs.writeFileSync(path, "mine");
  const empty = sessionFolder(guard.state, "empty");
  fs.mkdirSync(empty);
  const eightDaysAgo = new Date(Date.now() - 8 * 24 * 3600 * 1000);
  for (const path of [...filesIn(guard.state), ...others, old, empty]) fs.utimesSync(path, eightDaysAgo, eightDaysAgo);
  fs.symlinkSync(guard.path("."), sessionFolder(guard.state, "link"));
  answers(guard, [{ ...stop("a", REPORT), session_id: "s2" }]);
  guard.run(START);
  deepStrictEqual([fs.readdirSync(old), readLog(guard.state), fs.existsSync(empty)], [["notes.json"], [], false]);
  ok(others.every((path) => fs.existsSync(path)));
  strictEqual(readHistory(sessionFolder(guard.state, "s2")).length, 1);
});

Deno.test("a 5 MB report is found in a history of 500 agents", () => {
  using guard = install();
  for (let n = 0; n < 500; n++) {
    const event = readEvent(finished(`a${n}`, "Go.", lines(12, `topic ${n}`).join("\n")));
    writeRecord(sessionFolder(guard.state, "s1"), recordOf(event, Date.now()));
  }
  const huge = lines(75_000).join("\n");
  ok(huge.length > 5_000_000);
  const inputs = [stop("big", huge), call(huge), call(lines(12, "topic 250").join("\n")), call(REPORT)];
  deepStrictEqual(answers(guard, inputs), ["pass", "deny", "deny", "pass"]);
});
