import { RULES } from "../../mod.ts";
import { generate } from "../../tools/differential/generate.ts";
import { Random } from "../../tools/random.ts";

/** `MUSTER_SEED` and `MUSTER_ROUNDS` (a factor) make a longer hunt of the same tests. */
const SEED = Number(Deno.env.get("MUSTER_SEED") ?? 1);
const FACTOR = Number(Deno.env.get("MUSTER_ROUNDS") ?? 1);

/** Tests that `holds` for each of some inputs from `make`. A failure shows the input. */
export function property(name, rounds, make, holds) {
  Deno.test(name, async () => {
    const random = new Random(SEED);
    for (let round = 0; round < rounds * FACTOR; round++) {
      const input = make(random);
      try {
        await holds(input);
      } catch (cause) {
        throw new Error(`seed ${SEED}, round ${round}: ${JSON.stringify(input)}`, { cause });
      }
    }
  });
}

export const EXAMPLES = RULES.flatMap(({ bad, good }) => [bad, good]);

export function agentText(random) {
  return generate(random.between(0, 1e9), 1)[0];
}

/** A few rules' examples in one tree, with generated agents among them. */
export function faultyTree(random) {
  const examples = Array.from({ length: random.between(1, 3) }, () => random.pick(RULES).bad);
  const agents = ["agents/made.md", ".claude/agents/made.md"].filter(() => random.chance(0.5));
  return Object.assign(Object.fromEntries(agents.map((path) => [path, agentText(random)])), ...examples);
}

// deno-fmt-ignore
const PIECES = [
  ..."{}[]:,\"'\\#&*!|>-?@%`$()/.;=~ \t\n\r\0é日\uFEFF\u2028\ud83d", "\r\n", "---", "...", ": ", "- ", "null", "true", "-1", "1e999",
  "__proto__", "constructor", "toString", "&a ", "*a", "<<: ", "!!set ", "!!binary ", "? ", "<!--", "-->", "${CLAUDE_PLUGIN_ROOT}", "../", "**",
];

const VALUES = [null, true, 0, -1, "", "constructor", "../..", [], {}, [null], [[]], { toString: 1 }, [{
  toString: 1,
}]];

/** A text with a few slips. JSON may instead have one value replaced, so that it still parses. */
export function mutated(text, random) {
  if (text.startsWith("{") && random.chance(0.7)) {
    let left = random.between(0, text.split(/[,:]/).length >> 1);
    try {
      return JSON.stringify(JSON.parse(text), (_, value) => left-- === 0 ? random.pick(VALUES) : value, 2);
    } catch { /* The example is not JSON on purpose. */ }
  }
  for (let slips = random.between(1, 4); slips > 0; slips--) {
    const at = random.between(0, Math.min(text.length, 2000));
    const piece = random.weighted([[6, random.pick(PIECES)], [2, ""], [1, text.slice(at >> 1, at)]]);
    text = text.slice(0, at) + piece + text.slice(at + random.pick([0, 0, 1, 5]));
  }
  return text;
}
