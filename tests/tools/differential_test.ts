import { deepStrictEqual, notDeepStrictEqual, ok } from "node:assert";
import { releaseAt } from "../../mod.ts";
import { generate } from "../../tools/differential/generate.ts";
import { predict } from "../../tools/differential/outcome.ts";
import { SLOT } from "../../tools/differential/phrases.ts";
import { SKILLS } from "../../tools/differential/skills.ts";
import { shrunken, trial } from "../../tools/differential/trial.ts";

const RELEASE = "2.1.358";
const agent = (description) => `---\nname: code${SLOT}\ndescription: ${description}\ntools: Read\n---\nWork.\n`;

/** A release that does what the resolver says, but for `change`. Of agents with one id it keeps the last. */
const releaseThat = (change) => (version, texts) => {
  const agents = Object.values(predict(texts, releaseAt(version))).flat().filter(Boolean).flatMap(change);
  return Promise.resolve(agents.filter(({ id }, index) => agents.findLastIndex((each) => each.id === id) === index));
};

Deno.test("a seed gives the same files each time, and another seed gives others", () => {
  deepStrictEqual(generate(1, 20), generate(1, 20));
  notDeepStrictEqual(generate(1, 20), generate(2, 20));
});

Deno.test("a trial names each file and aspect in which a release departs", async () => {
  const changes = { gone: () => [], told: (a) => ({ ...a, description: "?" }), armed: (a) => ({ ...a, tools: null }) };
  const load = releaseThat((a) => changes[a.description]?.(a) ?? a);
  const { agreed, disagreements } = await trial(RELEASE, ["fine", "gone", "told", "armed"].map(agent), load);
  deepStrictEqual([agreed, disagreements.map(({ place, index, aspect }) => `${place} ${index} ${aspect}`)], [
    2,
    ["project", "plugin"].flatMap((place) => [`${place} 1 loaded`, `${place} 2 description`, `${place} 3 tools`]),
  ]);
});

Deno.test("a shrunken file is shorter, and still disagrees when it is loaded alone", async () => {
  const load = releaseThat((a) => a.description.includes("odd") ? { ...a, description: "?" } : a);
  const text = agent("one odd word");
  const [found] = await shrunken(RELEASE, [{ place: "project", aspect: "description", text }], load);
  ok(found.text.length < text.length - 20, found.text);
  const { disagreements } = await trial(RELEASE, [found.text], load);
  deepStrictEqual(disagreements[0].aspect, "description");
});

Deno.test("a candidate is not blamed for what a twin with its id did", async () => {
  // With no slot in the name, all candidates share an id, and the release shows only the first of them.
  const load = (version, texts) => {
    const told = predict(texts, releaseAt(version)).project.filter(Boolean);
    const kept = told.filter(({ id }, index) => told.findIndex((each) => each.id === id) === index);
    return Promise.resolve(kept.map((a) => a.description.includes("odd") ? { ...a, description: "?" } : a));
  };
  const text = "---\nname: code\ndescription: an oddity\n---\n";
  const [found] = await shrunken(RELEASE, [{ place: "project", aspect: "description", text }], load);
  ok(found.text.includes("odd"), found.text);
});

Deno.test("a trial of skills names each place and aspect in which a release departs", async () => {
  const changes = {
    gone: () => [],
    hidden: (s) => ({ ...s, invocable: false }),
    untold: (s) => ({ ...s, description: null }),
    told: (s) => ({ ...s, description: "?" }),
  };
  const load = (version, texts) =>
    Promise.resolve(
      Object.values(SKILLS.predict(texts, releaseAt(version))).flat().flatMap((s) => changes[s.description]?.(s) ?? s),
    );
  const { agreed, disagreements } = await trial(RELEASE, ["fine", ...Object.keys(changes)].map(agent), load, SKILLS);
  deepStrictEqual([agreed, disagreements.length], [4, 16]);
  deepStrictEqual(
    disagreements.filter(({ place }) => place === "plugin command").map(({ index, aspect }) => `${index} ${aspect}`),
    ["1 loaded", "2 invocable", "3 listed", "4 description"],
  );
});
