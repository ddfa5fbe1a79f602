import { deepStrictEqual, ok } from "node:assert";
import { isRecord } from "../../core/base/values.ts";
import { appendInSpec } from "../../core/generate/spec/edit.ts";
import { readShellCommand } from "../../core/syntax/command.ts";
import { globTest } from "../../core/syntax/glob.ts";
import { parseJson } from "../../core/syntax/json.ts";
import { addToJson, removeFromJson } from "../../core/syntax/json_edit.ts";
import { mentionsIn } from "../../core/syntax/markdown.ts";
import { formatPermissionRule, parsePermissionRule } from "../../core/syntax/permission.ts";
import * as muster from "../../mod.ts";
import { agentText, EXAMPLES, mutated, property } from "./support.ts";

const { memorySource, parseTarget, RELEASES, UsageError } = muster;
const KIT = muster.scaffold({ name: "kit", preset: "minimal" }).files;

/** The result, or `undefined` for a refusal. Any other error fails the test. */
function unlessRefused(compute) {
  try {
    return compute();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
  }
}

const slipsIn = (...texts) => (random) => mutated(random.pick(texts), random);

function damaged(files, random) {
  const [path, text] = random.pick(Object.entries(files).filter(([path]) => !/\.(mjs|sh)$|schema|README/.test(path)));
  return typeof text === "string" ? { [path]: mutated(text, random) } : {};
}

property("no damaged file makes a command that reads crash, or point outside the file", 150, (random) => {
  const files = random.pick(EXAMPLES);
  return { ...files, ...damaged(files, random) };
}, (files) => {
  const source = memorySource(files);
  const report = unlessRefused(() =>
    muster.fix(source, { target: "*", unsafe: true }) && muster.check(source, { target: "*" })
  );
  for (const { file, line } of report?.findings ?? []) {
    ok(line <= (typeof files[file] === "string" ? files[file].split("\n").length : Infinity));
  }
  unlessRefused(() => muster.renderCompat(muster.compat(source)));
  unlessRefused(() => muster.resolveContext(source, parseTarget("last 100"), { pluginDirs: ["/"], home: "/" }));
});

property("no damaged file makes a command that writes crash", 60, (random) => damaged(KIT, random), (changed) => {
  const files = Object.entries({ ...KIT, ...changed }).map(([path, text]) => [`kit/${path}`, text]);
  const source = memorySource({ ...Object.fromEntries(files), "shop/README.md": "" });
  const unspecified = memorySource(Object.fromEntries(files.filter(([path]) => !path.includes("muster."))));
  unlessRefused(() => muster.check(source));
  unlessRefused(() => muster.planSync(source, { dir: "/kit" }));
  unlessRefused(() => muster.planApply(source, { plugin: "/kit", project: "/shop" }));
  unlessRefused(() => muster.planAdoption(unspecified, { dir: "/kit" }));
});

property("frontmatter is read or has a fault inside the file, on any release", 1500, (random) => ({
  text: mutated(agentText(random), random),
  version: random.pick(RELEASES),
}), ({ text, version }) => {
  const { reading, fault } = muster.readFrontmatter(text, muster.releaseAt(version));
  deepStrictEqual(fault !== undefined, reading === "failed" || reading === "repaired");
  ok(!fault || (fault.offset >= 0 && fault.offset <= text.length));
});

property(
  "JSON has a value or a fault, and a key that is added can be taken out again",
  800,
  slipsIn(
    KIT["settings/project.json"],
    KIT[".claude-plugin/plugin.json"].replace(/\s+/g, ""),
  ),
  (text) => {
    const { value, fault } = parseJson(text);
    ok(fault ? fault.extent.start <= text.length : value !== undefined);
    if (!isRecord(value)) return;
    const added = addToJson(text, ["added"], [1]);
    deepStrictEqual(parseJson(added).value, { ...value, added: [1] });
    deepStrictEqual(parseJson(removeFromJson(added, ["added"])).value, value);
  },
);

property("a spec is refused, or keeps its values when a rule is appended", 200, slipsIn(KIT["muster.yaml"]), (text) => {
  const spec = unlessRefused(() => muster.parseSpec(text));
  const edited = spec && unlessRefused(() => appendInSpec(text, ["deny"], "WebFetch"));
  if (edited) deepStrictEqual(muster.parseSpec(edited), { ...spec, deny: [...spec.deny, "WebFetch"] });
});

property(
  "a target is refused, or holds listed releases in order",
  400,
  slipsIn(">=2.1.85 <2.1.300", "last 30", "2.1.64 || 2.1.x"),
  (query) => {
    const releases = muster.tryParseTarget(query)?.releases;
    if (releases) deepStrictEqual(releases, RELEASES.filter((version) => releases.includes(version)));
  },
);

property("a permission rule is written back as it was read", 500, slipsIn("Bash(git push *)", "mcp__db__*"), (text) => {
  const rule = parsePermissionRule(text);
  if (rule) deepStrictEqual(formatPermissionRule(rule), text);
});

property(
  "the extents in a shell line lie inside it",
  800,
  slipsIn('sh "${CLAUDE_PLUGIN_ROOT}/a.sh" $CLAUDE_PROJECT_DIR/b || exit 1'),
  (line) => {
    const { scripts, unquoted } = readShellCommand(line);
    for (const { extent } of [...scripts, ...unquoted]) ok(extent.start < extent.end && extent.end <= line.length);
  },
);

property(
  "a mention stands where its @ is",
  800,
  slipsIn("See @a.md and `@b`.\n\n- @c\n> (@d) <!-- @e -->\n\n[x]: @f\n\n    @g\n@h"),
  (text) => {
    for (const { word, offset } of mentionsIn(text)) ok(text.startsWith(`@${word[0]}`, offset), `${word} at ${offset}`);
  },
);

property(
  "a glob matches the path that it spells with every sign escaped",
  500,
  slipsIn("src/**/{a,b}[0-9]?.ts"),
  (text) => {
    globTest(text)("src/a1x.ts");
    ok(globTest(text.replace(/[*?[\]{}\\]/g, "\\$&"))(text));
  },
);

property(
  "the guard decides on any input that is JSON",
  500,
  slipsIn(...[
    {
      hook_event_name: "PreToolUse",
      tool_name: "Agent",
      tool_input: { subagent_type: "a", prompt: "p" },
      agent_id: "x",
    },
    {
      hook_event_name: "PostToolUse",
      tool_name: "Agent",
      tool_input: {},
      tool_response: { agentId: "x", content: [{ text: "t" }] },
    },
    { hook_event_name: "SubagentStop", agent_id: "x", last_assistant_message: "m" },
  ].map((event) => JSON.stringify(event))),
  (text) => {
    const event = muster.readEvent(parseJson(text).value);
    const options = muster.guardOptions({ name: "kit", deniedAgents: [], roles: [], depth: 1, relay: "enforce" });
    const objection = muster.decide(event, [muster.recordOf(event, 0) ?? []].flat(), { ...options, now: 1 });
    ok(objection === undefined || objection.check === "depth");
  },
);

Deno.test("no value of an example's JSON is turned into text unchecked", () => {
  for (const files of muster.RULES.map(({ bad }) => bad)) {
    for (const [path, text] of Object.entries(files)) {
      const { value } = parseJson(typeof text === "string" ? text : "");
      for (let position = 0, left = -1; value && left < 0; position++) {
        left = position;
        const hostile = JSON.stringify(value, (_, item) => left-- === 0 ? [{ toString: 1 }] : item);
        unlessRefused(() => muster.compat(memorySource({ ...files, [path]: hostile }), { target: "latest" }));
      }
    }
  }
});
