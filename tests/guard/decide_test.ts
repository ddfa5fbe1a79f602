import { deepStrictEqual, doesNotMatch, match, strictEqual } from "node:assert";
import { decide } from "../../core/guard/decide.ts";
import { delegationRules, firstSentence } from "../../core/guard/delegation.ts";
import { readEvent } from "../../core/guard/event.ts";
import { guardOptions } from "../../core/guard/options.ts";
import { spawnOf } from "./plugin.ts";

const CONFIG = {
  name: "kit",
  deniedAgents: ["kit:twin-a", "Explore", "general-purpose"],
  roles: [{ id: "kit:twin_a", summary: "Costs $& more." }, { id: "kit:worker", summary: "" }],
  depth: 1,
  relay: "enforce",
};

const judge = (input, config = CONFIG) => decide(readEvent(input), [], { ...guardOptions(config), now: 0 });

Deno.test("a type is denied in every spelling that lookup takes, and when it is left out", () => {
  for (const type of ["kit:twin-a", "KIT:Twin A", "kit:twina", "explore", undefined, ""]) {
    strictEqual(judge(spawnOf(type))?.check, "denied-agent", type);
  }
  strictEqual(judge(spawnOf("Explore", { tool_name: "Task" }))?.check, "denied-agent");
});

Deno.test("a role whose id only resembles a denied one passes", () => {
  for (const type of ["kit:twin_a", "twin-a", "other:twin-a", "kit:twin-ab"]) {
    strictEqual(judge(spawnOf(type)), undefined, type);
  }
});

Deno.test("a refusal offers the roles only to a caller that may use them", () => {
  match(judge(spawnOf("Explore")).reason, /use one of: kit:twin_a, kit:worker\./);
  doesNotMatch(judge(spawnOf("Explore", { agent_id: "a1" })).reason, /use one of/);
  match(
    judge(spawnOf("kit:worker"), { ...CONFIG, deniedAgents: ["*"] }).reason,
    /every subagent. Do the work yourself\./,
  );
});

Deno.test("only a call from inside a subagent counts as nested, and only at depth 1", () => {
  strictEqual(judge(spawnOf("kit:worker", { agent_id: "a1" }))?.check, "depth");
  strictEqual(judge(spawnOf("kit:worker", { agent_type: "kit:lead" })), undefined);
  strictEqual(judge(spawnOf("kit:worker", { agent_id: "a1" }), { ...CONFIG, depth: 2 }), undefined);
});

Deno.test("the depth variable counts only when it is a higher whole number", () => {
  const depths = [undefined, "", "0", "1", "two", "1.5", "3"].map((text) => guardOptions(CONFIG, () => text).depth);
  deepStrictEqual(depths, [1, 1, 1, 1, 1, 1, 3]);
});

Deno.test("other tools, other events and malformed input are no event", () => {
  const changes = [{ tool_name: "TaskOutput" }, { hook_event_name: "PostToolUse" }, { tool_input: null }];
  for (const input of [null, [], 1, ...changes.map((change) => spawnOf("Explore", change))]) {
    strictEqual(readEvent(input), undefined);
  }
});

Deno.test("only a whole line {{roles}} becomes the menu", () => {
  strictEqual(
    delegationRules("See {{roles}}:\n {{roles}}\t\n", CONFIG.roles),
    "See {{roles}}:\n- kit:twin_a: Costs $& more.\n- kit:worker",
  );
});

Deno.test("the first sentence survives abbreviations, file names and wrapping", () => {
  const rows = [
    ["Reads a.ts,\r\n  e.g. React code. More.", "Reads a.ts, e.g. React code."],
    ["No full stop\n\nSecond paragraph.", "No full stop"],
    ["調べます。次に。", "調べます。"],
    ["", ""],
  ];
  for (const [description, sentence] of rows) strictEqual(firstSentence(description), sentence);
});
