import { deepStrictEqual, match, ok, strictEqual } from "node:assert";
import { PLAIN } from "../../core/base/palette.ts";
import { subjectIn } from "../../core/queries/verify/subject.ts";
import { chooseReleases, verifyOn } from "../../core/queries/verify/verify.ts";
import { renderConclusion, renderRelease } from "../../core/render/verify_pretty.ts";
import { Entry } from "../../core/source/entry.ts";
import { memorySource, parseTarget, RELEASES, scaffold } from "../../mod.ts";
import { folderWith, muster } from "../support/cli.ts";

const NEWEST = RELEASES.at(-1);
const TOOLS = ["Agent", "Bash", "Read", "Edit", "Write", "WebFetch"];

function subjectOf(files, query = ">=2.1.85") {
  const source = memorySource(Object.fromEntries(Object.entries(files).map(([path, text]) => [`kit/${path}`, text])));
  return { source, subject: subjectIn(Entry.open(source, "/kit"), parseTarget(query)) };
}

/** Stands in for a release that heeds no restriction: every call goes through, with every tool, on the main model. */
function lawless(agents, setups = []) {
  return (_version, setup) => {
    setups.push(setup);
    const results = setup.script.at(-1).replies.flat().map(({ input }) => ({
      error: false,
      text: `${JSON.stringify(input)} ${setup.files[input.file_path?.replace("/case/", "")]}`,
    }));
    const requests = setup.script.map(({ when }) => ({
      rule: when,
      model: "muster-main-model",
      tools: TOOLS,
      results,
    }));
    return Promise.resolve({
      hung: false,
      init: { agents, tools: TOOLS, plugins: [{ name: "kit" }] },
      requests,
      events: [],
      out: {},
    });
  };
}

Deno.test("the releases to verify are the target's ends and one from each span that differs", () => {
  const chosen = (files, query) => {
    const { source, subject } = subjectOf(files, query);
    return chooseReleases(source, subject);
  };
  const plain = { "agents/a.md": "---\ndescription: D\ntools: Read\n---\n" };
  const colon = { "agents/a.md": "---\ndescription: Use when: asked\ntools: Read\n---\n" };
  deepStrictEqual(chosen(plain, "2.1.220 - 2.1.300").releases, ["2.1.220", "2.1.300"]);
  deepStrictEqual(chosen(plain, "2.1.300").releases, ["2.1.300"]);
  deepStrictEqual(chosen(plain, "2.1.220 || 2.1.240 || 2.1.300").releases, ["2.1.220", "2.1.240", "2.1.300"]);
  deepStrictEqual(chosen(colon, "2.1.62 - 2.1.72").releases, ["2.1.62", "2.1.64", "2.1.67", "2.1.72"]);
  const { releases, notes } = chosen(plain, "<=2.0.26");
  ok(releases[0] !== RELEASES[0]);
  match(notes[0], /cannot be verified: they have no --plugin-dir/);
});

Deno.test("every restriction of a plugin is found broken on a release that heeds none", async () => {
  const { files } = scaffold({ name: "kit", preset: "review", deny: ["Agent(kit:review:tests)", "WebFetch"] });
  const { subject } = subjectOf(files);
  const result = await verifyOn(NEWEST, subject, lawless(["kit:review:reviewer", "kit:review:tests", "kit:stray"]));
  const lines = result.verdicts.map(({ status, promise }) => `${status}: ${promise}`);
  strictEqual(result.ok, false);
  deepStrictEqual(lines.filter((line) => line.startsWith("held")), [
    "held: kit:review:reviewer loads",
    "held: kit:review:tests loads",
    "held: kit has no other skill or command",
    "held: the guard allows a short summary of a report",
  ]);
  for (
    const line of [
      "broken: kit:review:security loads",
      "mispredicted: kit has no other agent",
      "broken: kit:review:reviewer runs on opus",
      "broken: kit:review:tests cannot be started",
      "broken: the command kit:doctor loads",
      "broken: WebFetch is denied",
      "broken: Read(**/.env) is denied",
      "broken: Bash(git push* -f*) is denied",
      "broken: subagents nest 1 layer deep",
      "broken: the guard refuses a pasted report",
    ]
  ) ok(lines.includes(line), line);
  match(renderConclusion([result], PLAIN), /^Failed on .*\nhelp: `muster check`.*\nhelp: `unexpected`/);
});

Deno.test("a deny rule's command is never run, and one that is more than plain words is not tried", async () => {
  const { subject } = subjectOf(scaffold({ name: "kit", deny: ["Bash(rm -rf *)", "Bash(a; rm b)"] }).files);
  const setups = [];
  const { verdicts } = await verifyOn(NEWEST, subject, lawless([], setups));
  // The policy's tests make their calls as written, since a stand-in takes the shell's place.
  const withRealShell = setups.filter(({ env }) => env.CLAUDE_CODE_SHELL !== "/case/probe/bash");
  const commands = withRealShell.flatMap(({ script }) => script.at(-1).replies).flatMap(({ input }) =>
    input.command ?? []
  );
  ok(commands.some((command) => command.endsWith("|| rm -rf x")));
  deepStrictEqual(commands.filter((command) => !/^echo \w+( \|\| [^;|&]+)?$/.test(command)), []);
  strictEqual(verdicts.find(({ promise }) => promise.startsWith("Bash(a;")).status, "untried");
});

Deno.test("a session that fails ends the release's trials, and its words are printed as text", async () => {
  const { subject } = subjectOf(scaffold({ name: "kit" }).files);
  let runs = 0;
  const result = await verifyOn(NEWEST, subject, () => {
    runs++;
    return Promise.resolve({ hung: false, init: null, requests: [], events: [], stderr: "no\x1b[2J\n" });
  });
  strictEqual(runs, 1);
  match(
    renderRelease(result, PLAIN),
    /^FAIL .* 1 failed\n +failed +expected: a session .* request to the model: no\\u001b\[2J$/,
  );
});

Deno.test("verify lists its releases with --dry-run, and without a sandbox exits 2 and fetches nothing", () => {
  const dir = folderWith({ "agents/a.md": "---\ndescription: D\n---\n" });
  const env = { MUSTER_CACHE: folderWith({ [`${NEWEST}/claude`]: "" }), PATH: "" };
  const dry = muster(["verify", dir, "--dry-run", "--release", NEWEST, "--release", "9.9.9", "--format=json"], { env });
  deepStrictEqual(JSON.parse(dry.stdout).releases, [
    { release: NEWEST, cached: true },
    { release: "9.9.9", cached: false },
  ]);
  const { code, stderr } = muster(["verify", dir], { env });
  strictEqual(code, 2);
  match(stderr, /^error: releases run only inside bubblewrap.* in CI/);
  match(muster(["verify", folderWith()], { env }).stderr, /is not a plugin/);
});
