import { deepStrictEqual, equal, match, ok, throws } from "node:assert/strict";
import { apply, DEPTH, kit, RECORD, SETTINGS, shop } from "./project.ts";

const KIT = kit();
const NEXT = kit({ deny: ["Read(./b)"], maxDepth: 2 });
const OTHER = kit({ name: "other", deny: ["Read(./a)", "Read(./c)"] });
const REMOVE = { remove: true };
const settings = (files) => JSON.parse(files[SETTINGS].replace("\uFEFF", ""));
const ownRules = (files) => settings(files).permissions.deny.filter((rule) => rule.startsWith("Read(./"));
const kept = ({ changes }) =>
  changes.filter(({ action }) => action === "kept").map(({ path, by }) => [path.at(-1), by]);

Deno.test("Removal restores settings and CLAUDE.md byte for byte, however they are laid out", () => {
  let seed = 5;
  const pick = (...items) => items[(seed = seed * 48271 % 2147483647) % items.length];
  for (let round = 0; round < 30; round++) {
    const [eol, unit, colon] = [pick("\n", "\r\n"), pick("  ", "    ", "\t", ""), pick(": ", ":", " : ")];
    const write = (value, indent) => {
      if (typeof value !== "object") return JSON.stringify(value);
      const [open, close] = Array.isArray(value) ? "[]" : "{}";
      const members = Object.entries(value).filter(([, item]) => item !== undefined)
        .map(([key, item]) => (open === "{" ? `"${key}"${colon}` : "") + write(item, indent + unit));
      const [inner, outer] = pick(["", ""], [" ", " "], [eol + indent + unit, eol + indent]);
      return open + (members.length ? inner + members.join(`,${inner}`) : "") + outer + close;
    };
    const value = {
      env: pick(undefined, {}, { A: "é" }, { [DEPTH]: "1" }, { [DEPTH]: 4 }),
      permissions: pick(undefined, {}, { deny: [] }, { deny: ["Read(./a)"], allow: [] }, { deny: ["Edit", "Write"] }),
      model: pick(undefined, "opus"),
    };
    const text = pick("", "\uFEFF") + pick(write(value, ""), write(value, ""), write(value, ""), "") + pick("", eol);
    const before = {
      [SETTINGS]: text,
      "/shop/CLAUDE.md": pick("", "\uFEFF") + pick("", "# A", `A${eol}${eol}B${eol}`) + pick("", eol),
    };
    const files = { ...KIT, ...OTHER, ...before };
    apply(files, { claudeMd: true });
    deepStrictEqual(apply(files).steps, []);
    apply(files, { plugin: "/other", claudeMd: true });
    apply(Object.assign(files, pick(KIT, NEXT)));
    ok(["Read(./a)", "Read(./c)"].every((rule) => settings(files).permissions.deny.includes(rule)));
    if (text.includes("\r\n") && text.trim()) ok(!/[^\r]\n/.test(files[SETTINGS]));
    for (const plugin of pick(["/kit", "/other"], ["/other", "/kit"])) apply(files, { plugin, remove: true });
    deepStrictEqual(shop(files), before);
  }
});

Deno.test("After any step of a first run, an update or a removal, a rerun completes and a removal leaves nothing", () => {
  for (const scope of ["project", "local"]) {
    for (const before of [{}, { [SETTINGS]: '{ "env": { } }', "/shop/CLAUDE.md": "Mine\n" }]) {
      let state = { ...before };
      for (const [plugin, options] of [[KIT, { claudeMd: true }], [NEXT, {}], [NEXT, REMOVE]]) {
        const done = { ...state, ...plugin };
        const { steps } = apply(done, { scope, ...options });
        for (let limit = 1; limit < steps.length; limit++) {
          const rerun = { ...state, ...plugin };
          apply(rerun, { scope, ...options }, limit);
          const undone = { ...rerun };
          apply(rerun, { scope, ...options });
          const visible = (files) =>
            Object.entries(shop(files)).map(([path, text]) => [path, path.includes("applied") || text]).sort();
          deepStrictEqual(visible(rerun), visible(done));
          for (const files of [undone, rerun]) {
            apply(files, { scope, remove: true });
            deepStrictEqual(shop(files), before);
          }
        }
        state = done;
      }
    }
  }
});

Deno.test("A change of the spec updates and drops Muster's values, and leaves a person's", () => {
  const files = { ...KIT };
  apply(files);
  apply(Object.assign(files, NEXT));
  deepStrictEqual([ownRules(files), settings(files).env[DEPTH]], [["Read(./b)"], "2"]);
  files[SETTINGS] = files[SETTINGS].replace('"2"', '"7"');
  deepStrictEqual(kept(apply(Object.assign(files, KIT))), [[DEPTH, undefined]]);
  deepStrictEqual(kept(apply(files, REMOVE)), [[DEPTH, undefined]]);
  deepStrictEqual(settings(files), { env: { [DEPTH]: "7" } });
});

Deno.test("A number and its text are the same value of a variable", () => {
  deepStrictEqual(kept(apply({ ...KIT, [SETTINGS]: `{"env":{"${DEPTH}":1}}` })), []);
});

Deno.test("What two plugins want stays until both are gone, and a disputed value passes to the other", () => {
  const files = { ...KIT, ...kit({ name: "other", maxDepth: 2 }) };
  apply(files);
  deepStrictEqual(kept(apply(files, { plugin: "/other" })), [[DEPTH, "kit"]]);
  apply(files, REMOVE);
  deepStrictEqual([ownRules(files), settings(files).env[DEPTH]], [["Read(./a)"], "2"]);
  apply(files, { plugin: "/other", remove: true });
  deepStrictEqual(shop(files), {});
});

Deno.test("Removal works with a broken spec, and by name after a change of name", () => {
  const files = { ...KIT };
  apply(files);
  const renamed = { ...files, ...kit({ name: "new" }, "/kit") };
  apply(Object.assign(files, { "/kit/muster.yaml": "name: [" }), REMOVE);
  match(apply(renamed, REMOVE).notes[0], /Applied here: kit. Use --name/);
  apply(renamed, { remove: true, name: "kit" });
  deepStrictEqual([shop(files), shop(renamed)], [{}, {}]);
});

Deno.test("A plugin inside the project is enabled from a relative folder, and followed through a change of name", () => {
  const plugin = "/shop/tools/kit";
  const files = kit({}, plugin);
  apply(files, { plugin });
  apply(Object.assign(files, kit({ name: "new" }, plugin)), { plugin });
  deepStrictEqual(settings(files).extraKnownMarketplaces, {
    new: { source: { source: "directory", path: "./tools/kit" } },
  });
  deepStrictEqual(settings(files).enabledPlugins, { "new@new": true });
  ok(!files[RECORD].includes("/shop"));

  const listing = JSON.stringify({ name: "team", plugins: [{ name: "kit", source: "./tools/kit" }] });
  const listed = { ...kit({ marketplace: "team" }, plugin), "/shop/.claude-plugin/marketplace.json": listing };
  apply(listed, { plugin });
  equal(settings(listed).extraKnownMarketplaces.team.source.path, "./");
  match(apply({ ...KIT }).notes.at(-1), /marketplace add \/kit.*install kit@kit/);
});

Deno.test("What cannot be applied safely is refused with its cause", () => {
  for (
    const [files, cause] of [
      [{ [SETTINGS]: '{\n"a": 1,\n}' }, /settings.json:2: .*trailing comma/],
      [{ [SETTINGS]: '{\n\n"permissions": { "deny": "Edit" } }' }, /settings.json:3: .*ignores this whole file/],
      [{ [SETTINGS]: "[]" }, /must be a JSON object/],
      [{ ...kit({ target: ">=2.1.85" }), [SETTINGS]: '{ "$schema": "x" }' }, /2.1.85 to 2.1.173 ignores/],
      [{ [SETTINGS]: { link: "/nowhere" } }, /leads to no file/],
      [{ "/kit/muster.yaml": NEXT["/kit/muster.yaml"] }, /out of date.*muster sync/],
      [{ [RECORD]: "<<<<<<<" }, /is damaged/],
      [{ [RECORD]: '{ "format": 2 }' }, /newer Muster/],
      [{ "/shop/CLAUDE.md": "A\n<!-- muster:end kit -->\n" }, /CLAUDE.md:2: the markers of kit are damaged/],
    ]
  ) throws(() => apply({ ...KIT, ...files }), cause);
});

Deno.test("The block stays current, keeps AGENTS.md loading, and is left once a person edits it", () => {
  const path = "/shop/CLAUDE.md";
  const files = { ...KIT, "/shop/AGENTS.md": "Ours" };
  apply(files, { claudeMd: true });
  match(files[path], /^@AGENTS.md$[^]*^- kit:review:reviewer: [^]*^## Compact Instructions$/m);
  apply(Object.assign(files, { "/kit/delegation.md": "Ask first. $& {{rules}}" }));
  ok(files[path].includes("\nAsk first. $& {{rules}}\n"));
  const edited = { ...files, [path]: files[path].replace("first", "twice") };
  for (const options of [{}, REMOVE]) match(apply(edited, options).notes[0], /was edited/);
  match(edited[path], /twice/);
  apply(files, { claudeMd: false });
  ok(!(path in files) && SETTINGS in files);
});

Deno.test("No CLAUDE.md is created where it would switch off an AGENTS.md that it cannot import", () => {
  const files = { ...KIT, "/AGENTS.md": "Ours" };
  throws(() => apply(files, { claudeMd: true }), /stop .* from loading \/AGENTS.md/);
  throws(() => apply({ ...KIT, "/.claude/AGENTS.md": "Ours" }, { claudeMd: true }), /loading \/.claude\/AGENTS.md/);
  for (const path of ["/CLAUDE.md", "/shop/CLAUDE.md"]) {
    const off = { ...files, [path]: "" };
    apply(off, { claudeMd: true });
    match(off["/shop/CLAUDE.md"], /muster:begin/);
  }
});

Deno.test("The project's agents that the policy stops are named, and no others", () => {
  const agent = (name, tools, body = "") => ({
    [`/shop/.claude/agents/${name}.md`]: `---\nname: ${name}\ndescription: Works.\ntools: ${tools}\n---\n${body}`,
  });
  const agents = {
    ...agent("old", "Read"),
    ...agent("web", "WebFetch"),
    ...agent("calm", "Read"),
    ...agent("mid", "Agent"),
    ...agent("top", "Agent", "Ask mid."),
  };
  const stopped = (options) => apply({ ...kit(options), ...agents }).stopped.map(({ id, effect }) => `${id} ${effect}`);
  deepStrictEqual(stopped({ deny: ["Agent(old)", "WebFetch"] }), [
    "mid cannot start subagents: limits.depth is 1",
    "old cannot be spawned: `Agent(old)` is denied",
    "top cannot start subagents: limits.depth is 1",
    "web loses the tool `WebFetch`, which is denied",
  ]);
  deepStrictEqual(stopped({ maxDepth: 2 }), ["top starts `mid`, which then cannot start subagents: limits.depth is 2"]);
});
