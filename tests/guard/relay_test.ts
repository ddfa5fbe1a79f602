import { deepStrictEqual, match, strictEqual } from "node:assert";
import { decide, guardOptions, readEvent, recordOf } from "../../mod.ts";
import { after, BRIEF, call, finished, handBack, launched, lines, REPORT, send, stop, user } from "./inputs.ts";

const CONFIG = { name: "kit", deniedAgents: [], roles: [], depth: 2, relay: "enforce" };
const PASTED = "pasted-report";
const REPEATED = "repeated-prompt";

function objection(earlier, input, { now = 1, ...variables } = {}) {
  const history = earlier.flatMap((input) => recordOf(readEvent(input), 0) ?? []);
  const options = guardOptions(CONFIG, (name) => variables[name.replace("AGENT_RELAY_GUARD_", "")]);
  return decide(readEvent(input), history, { ...options, now });
}

const rule = (...args) => objection(...args)?.check;

Deno.test("a report counts from each source, in either order, whatever comes after it", () => {
  const histories = [
    [launched("a", "Go."), stop("a", REPORT)],
    [stop("a", REPORT), launched("a", "Go.")],
    [finished("a", "Go.", REPORT)],
    [handBack("a", REPORT), stop("a", undefined)],
    [handBack("a", REPORT), stop("a", "Done, and handed back.")],
    [stop("a", REPORT), stop("a", lines(40, "queue").join("\n"))],
    [stop("a", lines(40, "queue").join("\n")), stop("a", REPORT)],
    [stop("a", REPORT), user("<task-notification>\n"), user('<agent-message from="a">')],
    [launched("a", "Go."), user(), stop("a", REPORT)],
  ];
  for (const history of histories) {
    for (const input of [call(REPORT), send("b", REPORT)]) strictEqual(rule(history, input), PASTED);
  }
});

Deno.test("a report is recognised however it is pasted", () => {
  const japanese = Array.from({ length: 12 }, (_, n) => `第${n}章のキャッシュは書き込みの後も消去されません。`).join(
    "\n",
  );
  const escape = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const wrap = (text) => text.replaceAll("\n", " ").replace(/.{31}/g, "$&\n");
  let number = 0;
  const pastes = {
    escape,
    wrap,
    quoted: (text) => escape(wrap(text).replace(/^/gm, "> ")),
    bullets: (text) => text.replace(/^/gm, "  - "),
    numbered: (text) => text.replace(/^/gm, () => `${++number}. `),
    backslashed: (text) => text.replace(/[<_]/g, "\\$&"),
    crlf: (text) => text.replaceAll("\n", "\r\n"),
  };
  for (const report of [REPORT, japanese, escape(REPORT), pastes.bullets(REPORT)]) {
    for (const [name, paste] of Object.entries(pastes)) {
      strictEqual(rule([stop("a", report)], call(`Fix this:\n${paste(report)}\nThanks.`)), PASTED, name);
    }
  }
});

Deno.test("a paste takes half of the report and ten lines", () => {
  const rows = [[12, 2, undefined], [12, 9, undefined], [12, 10, PASTED], [30, 14, undefined], [30, 15, PASTED]];
  for (const [size, quoted, expected] of rows) {
    strictEqual(rule([stop("a", lines(size).join("\n"))], call(lines(quoted).join("\n"))), expected);
  }
  strictEqual(rule([stop("a", REPORT)], call(lines(12, "queue").join("\n"))), undefined);
});

Deno.test("short, repeated and echoed lines refuse nothing", () => {
  const short = Array.from({ length: 30 }, (_, n) => `- ok ${n}`).join("\n");
  const repeated = `${lines(1)[0]}\n`.repeat(30);
  for (const text of [short, repeated]) strictEqual(rule([stop("a", text)], call(text)), undefined);

  const next = call([REPORT, ...lines(12, "queue")].join("\n"));
  const echo = stop("a", `${REPORT}\nAll of these are confirmed.`);
  strictEqual(rule([echo], next), PASTED);
  strictEqual(rule([launched("a", REPORT), echo], next), undefined);
  strictEqual(rule([launched("a", REPORT), user(), echo], next), undefined);
  strictEqual(rule([after(send("a", REPORT), { success: true }), echo], next), undefined);
});

Deno.test("only a completed call's prompt is a repeat", () => {
  strictEqual(objection([launched("a", BRIEF), stop("a")], call(BRIEF)).answer, "ask");
  strictEqual(rule([finished("a", BRIEF, "Fine.")], send("a", BRIEF)), REPEATED);
  const failed = after(call(BRIEF), { status: "failed", agentId: "a" });
  for (const history of [[call(BRIEF), call(BRIEF)], [launched("a", BRIEF), launched("b", BRIEF)], [failed]]) {
    strictEqual(rule(history, call(BRIEF)), undefined);
  }
  const twoLines = lines(2).join("\n");
  strictEqual(rule([finished("a", twoLines, "")], call(twoLines)), undefined);
  const ten = [finished("a", lines(10).join("\n"), "")];
  deepStrictEqual([7, 8].map((count) => rule(ten, call(lines(count).join("\n")))), [undefined, REPEATED]);
});

Deno.test("a second review passes after a fix, and a third without one does not", () => {
  const review = (id, type = "kit:reviewer") => finished(id, BRIEF, "One fault.", type);
  const fix = finished("f", "Fix it.", "Fixed.");
  const again = call(BRIEF, "KIT:Reviewer");
  strictEqual(rule([review("a"), fix], again), undefined);
  strictEqual(rule([review("a"), review("b", "kit:security"), fix], again), undefined);
  strictEqual(rule([review("a"), fix, review("b")], again), REPEATED);
  strictEqual(rule([review("a"), fix], call(BRIEF, "kit:other")), REPEATED);
});

Deno.test("history ends at the user's next prompt and with age, and binds no subagent", () => {
  const history = [finished("a", BRIEF, REPORT)];
  for (const input of [call(REPORT), call(BRIEF)]) {
    strictEqual(rule([...history, user("What is a <task-notification>?")], input), undefined);
    strictEqual(rule(history, input, { now: 1_800_001 }), undefined);
    strictEqual(rule(history, input, { now: 6000, TTL_SEC: "5" }), undefined);
    strictEqual(rule(history, { ...input, agent_id: "b" }), undefined);
  }
  strictEqual(rule(history, call(REPORT), { now: 1_799_000 }), PASTED);
  strictEqual(rule(history, handBack("b", REPORT)), undefined);
});

Deno.test("a reason says what was measured, against whom, what to do and how to switch off", () => {
  const history = [finished("a", BRIEF, REPORT)];
  match(objection(history, call(REPORT)).reason, /12 of the 12 lines.*kit:worker \(agent a\).*conclusions.*DISABLE=1/);
  match(objection(history, call(BRIEF)).reason, /100%.*kit:worker \(agent a\).*call again.*DISABLE=1/);
});

Deno.test("each variable moves its threshold, and nonsense means the default", () => {
  const history = [finished("a", BRIEF, REPORT)];
  const most = call(lines(11).join("\n"));
  const rows = [[most, { ECHO_RATIO: "1" }], [most, { ECHO_MIN_LINES: "12" }], [most, { MODE: "off" }]];
  rows.push([most, { DISABLE: "1" }], [call(BRIEF), { SIMILARITY: "1" }], [call(BRIEF), { MIN_LINES: "4" }]);
  for (const [input, variables] of rows) {
    deepStrictEqual([!!rule(history, input), !!rule(history, input, variables)], [true, false]);
  }
  for (const value of ["", " ", "many", "-1", "0", "NaN", "Infinity", "5s"]) {
    deepStrictEqual(guardOptions(CONFIG, () => value), guardOptions(CONFIG), value);
  }
  strictEqual(guardOptions(CONFIG, () => "50").echoRatio, 0.5);
  strictEqual(guardOptions({ ...CONFIG, relay: "off" }, () => "enforce").relay, "off");
});

Deno.test("lines that differ only at their ends are told apart", () => {
  const ladder = (end) => Array.from({ length: 1000 }, (_, n) => "a".repeat(12 + n) + end).join("\n");
  strictEqual(rule([stop("a", ladder("b"))], call(ladder("c"))), undefined);
  strictEqual(rule([stop("a", ladder("b"))], call(ladder("b"))), PASTED);
});

Deno.test("of a huge text only the two ends are recorded and searched", () => {
  const filler = "and so on\n".repeat(60_000);
  const history = [stop("a", REPORT)];
  strictEqual(rule(history, call(`${REPORT}\n${filler}${filler}`)), PASTED);
  strictEqual(rule(history, call(`${filler}${filler}${REPORT}`)), PASTED);
  strictEqual(rule(history, call(`${filler}${REPORT}\n${filler}`)), undefined);
  const recorded = (text) => recordOf(readEvent(stop("a", text)), 0).report.length;
  deepStrictEqual([`${filler}${REPORT}`, `${filler}${REPORT}\n${filler}`].map(recorded), [12, 0]);
});
