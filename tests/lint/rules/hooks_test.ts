import { deepStrictEqual } from "node:assert";
import { agent, hook, json, plugin } from "../../../core/lint/rules/_examples.ts";
import { guarded, SOUND_COMMAND, SOUND_SCRIPT } from "../../../core/lint/rules/hooks/_hooks.ts";
import { check } from "../../../mod.ts";
import { found, sourceOf } from "../../support/findings.ts";

const ROOT = "${CLAUDE_PLUGIN_ROOT}";

/** `severity rule` for each finding of a hook rule. */
const verdicts = (files, target = "2.1.358") =>
  found(files, { target }).map((line) => line.split(" ", 2).join(" ")).filter((line) => / hooks?-/.test(line));
const withHooks = (hooks) => plugin({ "hooks/hooks.json": json({ hooks }) });
const withSettings = (hooks, more = {}) => ({ ".git/HEAD": "", ".claude/settings.json": json({ hooks }), ...more });

Deno.test("commands that work, or that cannot be followed, are not reported", () => {
  for (
    const command of [
      `${SOUND_COMMAND} call || exit 1`,
      `cd "${ROOT}" && sh hooks/check.sh`,
      `[ -f "${ROOT}/hooks/gone.sh" ] && sh "${ROOT}/hooks/gone.sh"`,
      `sh "${ROOT}/hooks/gone.sh" || ${SOUND_COMMAND}`,
      `chmod +x "${ROOT}/hooks/check.sh"; "${ROOT}/hooks/check.sh"`,
      `R=${ROOT}; sh "$R/hooks/gone.sh"`,
      `sh "${ROOT}/hooks/$NAME.sh"`,
      `sh "${ROOT}"/hooks/*.sh`,
      `echo ${ROOT}`,
      "sh ./scripts/of-the-project.sh",
      'sh "$CLAUDE_PROJECT_DIR/gone.sh"',
      `sh "${ROOT}/never closed`,
      "$(".repeat(4000),
      "",
    ]
  ) deepStrictEqual(verdicts(guarded(command, SOUND_SCRIPT), "*"), [], command.slice(0, 80));
});

Deno.test("a missing script is an error only in a checkout, and only where no build would make it", () => {
  const files = guarded(`sh "${ROOT}/hooks/gone.sh"`);
  deepStrictEqual(verdicts(files), ["error hook-script-missing"]);
  delete files[".git/HEAD"];
  deepStrictEqual(verdicts(files), ["warning hook-script-missing"]);
  deepStrictEqual(verdicts(guarded(`node "${ROOT}/dist/hook.js"`)), ["warning hook-script-missing"]);
});

Deno.test("a direct start is an error without the executable bit, and a warning for pasted files", () => {
  const files = guarded(`"${ROOT}/hooks/check.sh"`, SOUND_SCRIPT);
  deepStrictEqual(verdicts(files), ["error hook-needs-run-bit"]);
  const executable = { text: SOUND_SCRIPT["hooks/check.sh"], executable: true };
  deepStrictEqual(verdicts({ ...files, "hooks/check.sh": executable }), []);
  delete files[".git/HEAD"];
  deepStrictEqual(verdicts(files), ["warning hook-needs-run-bit"]);
});

Deno.test("CRLF is reported only where a shell would read the carriage return", () => {
  const shell = (text) => verdicts(guarded(SOUND_COMMAND, { "hooks/check.sh": text }));
  deepStrictEqual(shell("if true; then\r\n:\r\nfi\r\n"), ["warning hook-script-crlf"]);
  deepStrictEqual(shell("#!/bin/sh\r\ntrue #\r\n"), []);
  deepStrictEqual(verdicts(guarded(`node "${ROOT}/a.js"`, { "a.js": "#!/usr/bin/env node\r\nlet a;\r\n" })), []);
});

Deno.test("a project's settings and agents have no plugin root", () => {
  deepStrictEqual(verdicts(withSettings(hook("Stop", SOUND_COMMAND))), ["error hook-script-missing"]);
  const frontmatter = `hooks: ${JSON.stringify(hook("Stop", SOUND_COMMAND))}`;
  deepStrictEqual(verdicts({ ".claude/agents/a.md": agent("a", frontmatter) }), ["error hook-script-missing"]);
  deepStrictEqual(verdicts(withSettings(hook("Stop", "sh $CLAUDE_PROJECT_DIR/a.sh"), { "a.sh": "" })), [
    "warning hook-path-unquoted",
  ]);
});

Deno.test("an unknown event is an error only where it silences the file, and gets the nearest name", () => {
  const files = withHooks(hook("PostTooUse", "true"));
  deepStrictEqual(verdicts(files, "2.1.252"), ["error hooks-lost"]);
  deepStrictEqual(verdicts(files, "2.1.257"), ["warning hooks-lost"]);
  deepStrictEqual(
    check(sourceOf(files)).findings.find(({ rule }) => rule === "hooks-lost").help,
    "write `PostToolUse`",
  );
  deepStrictEqual(verdicts(withHooks({ _comment: "Why", ...hook("Stop", "true") })), []);
});

Deno.test("an event newer than the target is an error", () => {
  const files = withHooks(hook("PostCompact", "true"));
  deepStrictEqual([verdicts(files, "2.1.75"), verdicts(files, "2.1.76")], [["error hooks-lost"], []]);
});

Deno.test("a lost hook in settings is reported only where the file is not void", () => {
  const files = withSettings({ Stop: [{ type: "command", command: "true" }] });
  deepStrictEqual([verdicts(files, "2.1.252"), verdicts(files, "2.1.257")], [[], ["error hooks-lost"]]);
});

Deno.test("matchers that only look dead are not reported", () => {
  for (const matcher of ["*", "", "Task", "Bash|bash", "Bash(.*)", "Task(Create|Update)", "Edit(s)?", "Agent|Task"]) {
    deepStrictEqual(verdicts(withHooks(hook("PreToolUse", "true", matcher)), "*"), [], matcher);
  }
  deepStrictEqual(verdicts(withHooks(hook("FileChanged", "true", "*.env"))), []);
});

Deno.test("wrong case, rule syntax and globs make a matcher dead", () => {
  for (const matcher of ["bash", "Read|Bash(git:*)", "*.ts", "Write(*.md)"]) {
    deepStrictEqual(verdicts(withHooks(hook("PreToolUse", "true", matcher))), ["error hook-matcher-dead"], matcher);
  }
});

Deno.test("a name with a dash reaches longer ids until it is read as exact", () => {
  const agents = { ".claude/agents/a.md": agent("db-agent"), ".claude/agents/b.md": agent("prod-db-agent") };
  const files = withSettings(hook("SubagentStop", "true", "db-agent"), agents);
  deepStrictEqual([verdicts(files, "2.1.193"), verdicts(files, "2.1.195")], [["warning hook-matcher-overreaches"], []]);
});

Deno.test("absent input is reported unless it stands in a comment or in Muster's own guard", () => {
  const reading = (text) => verdicts(guarded(SOUND_COMMAND, { "hooks/check.sh": text }), "2.1.77");
  const line = 'cat >"$CLAUDE_PLUGIN_DATA/log"\n';
  deepStrictEqual(reading(line), ["warning hook-input-absent"]);
  deepStrictEqual(reading('cat >"${CLAUDE_PLUGIN_DATA:-/tmp}/log"\n'), ["note hook-input-absent"]);
  deepStrictEqual([reading(`# ${line}`), reading(`# Generated by Muster.\n${line}`)], [[], []]);
});

Deno.test("a miscased event is renamed, unless that would hide the event of that name", () => {
  const fixable = (hooks) => check(sourceOf(withHooks(hooks))).findings.map(({ fix }) => fix !== undefined);
  deepStrictEqual(fixable(hook("stop", "true")), [true]);
  deepStrictEqual(fixable({ ...hook("stop", "true"), ...hook("Stop", "true") }), [false]);
});

Deno.test("a PowerShell command is not read as a POSIX shell's", () => {
  const handler = { type: "command", shell: "powershell", command: `node ${ROOT}/gone.js` };
  deepStrictEqual(verdicts(withHooks({ Stop: [{ hooks: [handler] }] })), []);
});

Deno.test("a field of the input is reported only on the events that once lacked it", () => {
  const reading = (event) => verdicts(withHooks(hook(event, "jq -r .agent_id")), "2.1.62");
  deepStrictEqual([reading("PreToolUse"), reading("SubagentStart")], [["note hook-input-absent"], []]);
});

Deno.test("a plugin's hooks file without a `hooks` key is an error if it holds something, and else a warning", () => {
  const of = (value) => verdicts(plugin({ "hooks/hooks.json": json(value) }), "*");
  for (const empty of [[], {}, { description: "None yet" }]) deepStrictEqual(of(empty), ["warning hooks-lost"]);
  for (const full of [{ preToolUse: [{ command: "true" }] }, { format: { event: "Stop" } }, [{ event: "Stop" }]]) {
    deepStrictEqual(of(full), ["error hooks-lost"]);
  }
  for (const sound of [{ hooks: {} }, { modules: ["./a.ts"] }]) deepStrictEqual(of(sound), []);
});

Deno.test("`hooks` as a list or a string costs the settings file on some releases, and the hooks on the others", () => {
  const on = (hooks) =>
    ["2.1.121", "2.1.124", "2.1.252", "2.1.257", "2.1.358"].map((target) =>
      found(withSettings(hooks), { target }).map((line) => line.split(" ", 2).join(" ")).join()
    );
  const [file, own] = ["error settings-voided", "error hooks-lost"];
  deepStrictEqual(on([{ event: "Stop", command: "true" }]), [file, own, own, file, file]);
  deepStrictEqual(on("./hooks.json"), [file, own, own, own, own]);
  deepStrictEqual(on([]), [file, "", "", "", ""]);
});

Deno.test("hooks in .claude.json or config.json are reported, and other state in them is not", () => {
  for (const file of [".claude.json", ".claude/config.json"]) {
    const of = (value) => verdicts(withSettings({}, { [file]: json(value) }));
    deepStrictEqual(of({ hooks: hook("Stop", "true") }), ["warning hooks-file-unread"]);
    deepStrictEqual(of({ theme: "dark" }), []);
  }
});

Deno.test("a full path is reported where it is one person's, and the hook is shared", () => {
  const script = { ".claude/hooks/a.py": "print()\n" };
  const of = (command) => verdicts(withSettings(hook("Stop", command), script));
  for (const path of ["/Users/me/app/.claude/hooks/a.py", "/home/me/bin/b.py", '"D:\\app\\.claude\\hooks\\a.py"']) {
    deepStrictEqual(of(`python3 ${path}`), ["warning hook-path-personal"], path);
  }
  for (
    const command of [
      "/usr/bin/python3 /opt/team/a.py",
      "python3 C:/tools/b.py",
      "python3 /Users/Shared/b.py",
      "python3 /Users/me/.claude/hooks/a.py",
      "python3 /home/$USER/b.py",
      "tee /home/me/log",
      "[ -x /home/me/b ] && /home/me/b",
    ]
  ) deepStrictEqual(of(command), [], command);
  const own = json({ hooks: hook("Stop", "/home/me/b") });
  deepStrictEqual(verdicts({ ".claude/settings.local.json": own }), []);
  deepStrictEqual(verdicts(plugin({ "hooks/hooks.json": own })), ["warning hook-path-personal"]);
});

Deno.test("a matcher that fires for an agent here may also list agents from elsewhere", () => {
  const of = (matcher) =>
    found({ ...withHooks(hook("SubagentStop", "true", matcher)), "agents/sec.md": agent("sec") }, {
      rule: "agent-matcher-misses",
    }).length;
  deepStrictEqual([of("kit:sec|team-writer"), of("team-writer")], [0, 1]);
});
