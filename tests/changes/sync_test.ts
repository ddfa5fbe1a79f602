import { deepStrictEqual, match, ok, strictEqual, throws } from "node:assert";
import { planSync } from "../../core/changes/sync/sync.ts";
import { hashOf } from "../../core/generate/lock.ts";
import { appendInSpec, setInSpec } from "../../core/generate/spec/edit.ts";
import { check, memorySource, scaffold } from "../../mod.ts";

const KIT = scaffold({ name: "kit" }).files;
const [SETTINGS, LOCK, SPEC] = ["settings/project.json", "muster.lock", "muster.yaml"];
const CHANGED = { ...KIT, [SPEC]: appendInSpec(KIT[SPEC], ["deny"], "WebFetch") };

const syncOf = (files) => planSync(memorySource(files)).plugins[0];
const editsIn = (files) => syncOf(files).handEdits.map(({ path, kind }) => `${kind} ${path}`);
const driftIn = (files) => check(memorySource(files)).findings.filter(({ rule }) => rule === "derived-drift");

function withJson(files, path, change) {
  const data = JSON.parse(files[path]);
  change(data);
  return { ...files, [path]: JSON.stringify(data, null, 2) };
}

Deno.test("a hand edit blocks the plan, and is traced to its key in the spec", () => {
  for (
    const [path, change, key] of [
      [SETTINGS, (data) => data.permissions.deny.push("WebFetch"), "deny"],
      [SETTINGS, (data) => data.env.A = "1", "env"],
      [SETTINGS, (data) => data.env.CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH = "3", "limits.depth"],
      [SETTINGS, (data) => data.permissions.allow = ["Read"], "allow"],
      [SETTINGS, (data) => data.model = "opus", "settings"],
      ["hooks/guard.json", (data) => data.roles = [], undefined],
      ["hooks/hooks.json", (data) => data.hooks.Stop = [], "hooks"],
      ["hooks/guard.json", (data) => data.relay = "off", "guard.relay"],
      [".claude-plugin/plugin.json", (data) => data.version = "2.0.0", "version"],
      [".claude-plugin/plugin.json", (data) => data.license = "MIT", "manifest"],
    ]
  ) {
    const source = memorySource(withJson(KIT, path, change));
    const { blocked, plugins: [{ handEdits }] } = planSync(source);
    deepStrictEqual([blocked, handEdits.map((edit) => [edit.path, edit.advice.map(({ key }) => key)])], [true, [[path, [
      key,
    ]]]]);
    strictEqual(planSync(source, { force: true }).blocked, false);
  }
});

Deno.test("a CRLF checkout is no hand edit", () => {
  const crlf = Object.entries(CHANGED).map(([path, text]) => [path, text.replaceAll("\n", "\r\n")]);
  deepStrictEqual(editsIn(Object.fromEntries(crlf)), []);
});

Deno.test("an edit that was moved into the spec no longer blocks", () => {
  deepStrictEqual(editsIn(withJson(CHANGED, SETTINGS, (data) => data.permissions.deny.push("WebFetch"))), []);
  const withBash = { ...KIT, [SPEC]: appendInSpec(KIT[SPEC], ["deny"], "Bash(make deploy)") };
  const adding = (...rules) => editsIn(withJson(withBash, SETTINGS, (data) => data.permissions.deny.push(...rules)));
  deepStrictEqual(adding("Bash(make deploy)"), []);
  deepStrictEqual(adding("Bash(make deploy)", "PowerShell(make clean)"), [`edited ${SETTINGS}`]);
});

Deno.test("a run that is cut short after any file can be completed", () => {
  const { files } = syncOf(CHANGED);
  const writes = Object.entries(files);
  strictEqual(writes.at(-1)[0], LOCK);
  for (const done of writes.keys()) {
    const again = syncOf({ ...CHANGED, ...Object.fromEntries(writes.slice(0, done)) });
    deepStrictEqual([again.handEdits, again.files], [[], files]);
  }
});

Deno.test("without a usable lock, only the files that differ are in the way", () => {
  for (const lock of [{}, { [LOCK]: "{" }, { [LOCK]: "null" }]) {
    const without = ({ [LOCK]: _, ...files }) => ({ ...files, ...lock });
    deepStrictEqual(editsIn(without(KIT)), []);
    deepStrictEqual(editsIn(without(CHANGED)), [`unrecorded ${SETTINGS}`, "unrecorded settings/managed.json"]);
  }
});

Deno.test("both sides of a merge conflict in the lock count", () => {
  const lock = KIT[LOCK].replace(
    /.*settings\/managed.*\n/,
    (line) => `<<<<<<< a\n${line.replace("sha", "x")}=======\n${line}>>>>>>> b\n`,
  );
  deepStrictEqual(editsIn({ ...CHANGED, [LOCK]: lock }), []);
});

Deno.test("a file that is no longer derived goes, unless it was edited", () => {
  const path = ".claude-plugin/marketplace.json";
  const listed = { ...KIT, [SPEC]: setInSpec(KIT[SPEC], ["marketplace"], "acme") };
  deepStrictEqual(syncOf(listed).remove, [path]);
  const edited = syncOf({ ...listed, [path]: "{}" });
  deepStrictEqual(edited.remove, []);
  match(edited.lockNotes[0], /now yours/);
});

Deno.test("a lock cannot have a file removed outside the places that Muster derives", () => {
  const paths = ["../x", "/x", "hooks/../../x", "hooks/out/x", "notes.md", "hooks/old.sh"];
  const files = withJson(KIT, LOCK, (lock) => paths.forEach((path) => lock.files[path] = hashOf("x")));
  const inside = Object.entries({ ...files, "hooks/out": { link: "/" }, "notes.md": "x", "hooks/old.sh": "x" });
  const tree = { x: "x", ...Object.fromEntries(inside.map(([path, file]) => [`kit/${path}`, file])) };
  deepStrictEqual(syncOf(tree).remove, ["hooks/old.sh"]);
});

Deno.test("a subfolder or lock that leads outside is refused", () => {
  for (const [name, link] of [["hooks", "/out"], [LOCK, "/out/x"]]) {
    throws(() => syncOf({ "kit/muster.yaml": "name: kit", "out/x": "", [`kit/${name}`]: { link } }), /leads outside/);
  }
});

Deno.test("a root covers every plugin below it that is not ignored", () => {
  const specs = { "a/muster.yaml": "name: a", "t/b/muster.yaml": "name: b", "old/muster.yaml": "name: c" };
  const { plugins } = planSync(memorySource({ ...specs, [SPEC]: "ignore: [old]" }));
  deepStrictEqual(plugins.map(({ folder }) => folder), ["/a", "/t/b"]);
});

Deno.test("check tells drift, a hand edit and another Muster apart, and needs a lock", () => {
  const summary = (files) => driftIn(files).map(({ severity, file }) => `${severity} ${file}`);
  deepStrictEqual(summary(KIT), []);
  deepStrictEqual(summary({ [SPEC]: KIT[SPEC] }), [`note ${SPEC}`]);
  deepStrictEqual(summary(CHANGED), [`warning ${SPEC}`]);
  deepStrictEqual(summary(withJson(KIT, SETTINGS, (data) => data.env.A = "1")), [`warning ${SETTINGS}`]);
  deepStrictEqual(summary(withJson(CHANGED, LOCK, (lock) => lock.muster = "0.0.1")), [`note ${LOCK}`]);
  const { [LOCK]: _, ...unlocked } = CHANGED;
  deepStrictEqual(summary(unlocked), []);
});

Deno.test("a lock says whether a newer Muster wrote it", () => {
  const otherOf = (keys) => syncOf(withJson(KIT, LOCK, (lock) => Object.assign(lock, keys))).otherMuster;
  ok(otherOf({ muster: "99.0.0-rc.1" }).newer && otherOf({ format: 99, files: [] }).newer);
  deepStrictEqual(otherOf({ muster: "0.0.1" }), { version: "0.0.1", newer: false });
});
