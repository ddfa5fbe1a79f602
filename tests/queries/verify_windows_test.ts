import { deepStrictEqual, match, ok, strictEqual, throws } from "node:assert";
import { choosePlatforms } from "../../core/queries/verify/platforms.ts";
import { subjectIn } from "../../core/queries/verify/subject.ts";
import { chooseReleases, verifyOn } from "../../core/queries/verify/verify.ts";
import { whyNotOnWindows } from "../../core/queries/verify/windows_hooks.ts";
import { windowsPath } from "../../core/queries/verify/windows_session.ts";
import { Entry } from "../../core/source/entry.ts";
import { memorySource, parseTarget, RELEASES, scaffold } from "../../mod.ts";
import { folderWith, muster } from "../support/cli.ts";

function freshPlugin() {
  const files = Object.entries(scaffold({ name: "kit" }).files).map(([path, text]) => [`kit/${path}`, text]);
  const source = memorySource(Object.fromEntries(files));
  return { source, subject: subjectIn(Entry.open(source, "/kit"), parseTarget("2.1.112 - 2.1.124")) };
}

Deno.test("Windows runs only when it is asked for, and each platform that is left out is named", () => {
  const chosen = (asked, stated) => {
    const { platforms, notes } = choosePlatforms(asked, stated);
    return [platforms, notes.map((note) => note.split(":")[0])];
  };
  const all = ["linux", "macos", "windows"];
  deepStrictEqual(chosen(undefined, undefined), [["linux"], []]);
  deepStrictEqual(chosen(undefined, all), [["linux"], ["Windows was not tried", "macOS cannot be tried"]]);
  deepStrictEqual(chosen(["windows"], all), [["windows"], []]);
  deepStrictEqual(chosen(all, all), [["linux", "windows"], ["macOS cannot be tried"]]);
  throws(() => chosen(["macos"], all), /macOS cannot be tried/);
});

Deno.test("releases that do not start without Git Bash are not verified on Windows", () => {
  const { source, subject } = freshPlugin();
  const { releases, notes } = chooseReleases(source, subject, "windows");
  deepStrictEqual([releases[0], releases.at(-1)], ["2.1.120", "2.1.124"]);
  deepStrictEqual(notes, ["2.1.112 to 2.1.119 cannot be verified on Windows: they do not start without Git Bash."]);
  deepStrictEqual(chooseReleases(source, subject, "windows", ["2.1.112", "2.1.124"]).releases, ["2.1.124"]);
});

Deno.test("every session on Windows has the stand-in for PowerShell and Windows paths, and one on Linux calls no PowerShell", async () => {
  const sessionsOn = async (platform) => {
    const setups = [];
    await verifyOn(RELEASES.at(-1), freshPlugin().subject, (_, setup) => {
      setups.push(setup);
      const requests = setup.script.map(({ when }) => ({ rule: when, model: "", tools: [], results: [] }));
      return Promise.resolve({ init: { agents: [] }, requests, events: [], out: {} });
    }, { platform });
    return { setups, calls: setups.flatMap(({ script }) => script.flatMap(({ replies }) => replies.flat())) };
  };
  const [linux, windows] = [await sessionsOn("linux"), await sessionsOn("windows")];
  ok(windows.setups.every((setup) => setup.platform === "windows" && setup.standInPowerShell));
  deepStrictEqual([linux, windows].map(({ calls }) => calls.some(({ tool }) => tool === "PowerShell")), [false, true]);
  const paths = windows.calls.flatMap(({ input }) => input?.file_path ?? []);
  deepStrictEqual([...new Set(paths.map((path) => path.slice(0, 16)))], ["Z:\\case\\project\\"]);
});

Deno.test("only the sandbox's own paths are respelt for Windows", () => {
  deepStrictEqual(
    ["/case/plugins/my kit", "/case/home/.ssh/id", "/case/homely", "/cases", "--model"].map(windowsPath),
    ["Z:\\case\\plugins\\my kit", "C:\\users\\wine\\.ssh\\id", "Z:\\case\\homely", "/cases", "--model"],
  );
});

Deno.test("a missing program fails a hook on Windows only if no such machine would start it", () => {
  const fails = (name, args) =>
    whyNotOnWindows({ command: name, args }, [`The term '${name}' is not recognized`]) !== undefined;
  deepStrictEqual(["bash", "grep", "./x.py", "CI=1", "jq", "npx"].map((name) => fails(name)), [
    true,
    true,
    true,
    true,
    false,
    false,
  ]);
  deepStrictEqual(["npx", "uv"].map((name) => fails(name, ["x"])), [true, false]);
});

Deno.test({
  name: "setting up Wine names all that the machine lacks, and does nothing a second time",
  ignore: Deno.build.os !== "linux" || Deno.build.arch !== "x86_64",
  fn() {
    const setUp = (files) =>
      muster(["verify", "--setup-windows"], { env: { MUSTER_CACHE: folderWith(files), PATH: folderWith() } });
    const [bare, done] = [setUp(), setUp({ "wine/prefix/system.reg": "" })];
    strictEqual(bare.code, 2);
    match(bare.stderr, /cannot set up Wine here\. It needs:[^]*- micromamba on the PATH/);
    strictEqual(done.code, 0);
    match(done.stdout, /^Wine is already set up in /);
  },
});

Deno.test("on Windows, a test of a Bash call is made in PowerShell, and fails if the command runs there", async () => {
  const source = memorySource({
    "kit/.claude-plugin/plugin.json": '{ "name": "kit" }',
    "kit/muster.test.yaml": "format: 1\ntests:\n  - deny: [Bash(npm publish)]\n    allow: [Bash(npm test)]\n",
  });
  const subject = subjectIn(Entry.open(source, "/kit"), parseTarget("latest"));
  const allowingAll = (_, { script }) => {
    const content = script.at(-1).replies.flat().flatMap(({ tool }, id) => [
      { type: "tool_use", id },
      { tool_use_id: id, is_error: tool !== "PowerShell", content: tool === "Bash" ? "No such tool available" : "" },
    ]);
    const requests = [{ rule: script.at(-1).when, tools: [], results: [] }];
    return Promise.resolve({ init: { agents: [] }, requests, events: [{ message: { content } }], out: {} });
  };
  const { verdicts } = await verifyOn(RELEASES.at(-1), subject, allowingAll, { platform: "windows" });
  deepStrictEqual(
    verdicts.filter(({ topic }) => topic === "tests").map(({ status, promise }) => `${status}: ${promise}`).sort(),
    [
      "broken: Bash(npm publish) in PowerShell gets deny (muster.test.yaml:3)",
      "held: Bash(npm test) in PowerShell gets allow (muster.test.yaml:4)",
    ],
  );
});
