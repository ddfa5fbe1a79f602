import { deepStrictEqual, match } from "node:assert";
import { agent, hook, json, markdown, plugin, SETTINGS } from "../../../core/lint/rules/_examples.ts";
import { withHandler } from "../../../core/lint/rules/hooks/_hooks.ts";
import { check, fix } from "../../../mod.ts";
import { sourceOf } from "../../support/findings.ts";

const findings = (files, target = "2.1.358") =>
  check(sourceOf(files), { target }).findings.filter(({ rule }) => /^hooks?-|^settings-voided/.test(rule));
const verdicts = (files, target) => findings(files, target).map(({ severity, rule }) => `${severity} ${rule}`);
const inSettings = (hooks) => ({ [SETTINGS]: json({ hooks }) });
const running = (command, more = {}) => ({ ...withHandler({ command }), ...more });
const TRUE = { type: "command", command: "true" };

Deno.test("each mistake in a handler, a group or a matcher has its rule", () => {
  const having = (keys, ...where) => withHandler({ command: "true", ...keys }, ...where);
  for (
    const [expected, ...trees] of [
      [
        ["error hook-condition-dead"],
        having({ if: "Bash|Write" }),
        having({ if: "git *" }),
        having({ if: "WebFetch" }),
        having({ if: "Bash(git *)" }, "Stop"),
      ],
      [["warning hook-condition-dead"], having({ if: "bash(git *)" })],
      [
        ["warning hook-key-ignored"],
        ...[{ once: true }, { enabled: false }, { timeout_ms: 5 }, { matcher: "Bash" }, { asnyc: true }].map((keys) =>
          having(keys)
        ),
        having({}, "Stop", "Bash"),
        inSettings({ PreToolUse: [{ if: "Bash(git *)", hooks: [TRUE] }] }),
        inSettings({ Stop: [{ hooks: [{ type: "http", url: "http://localhost/", headers: { A: "$KEY" } }] }] }),
      ],
      [["error hook-matcher-dead"], having({}, "PreToolUse", "mcp__memory")],
      [
        ["warning hook-matcher-dead"],
        ...["Shell", "Edit:*.ts", "\\.py$", 'tool == "Edit" || tool == "Write"'].map((text) =>
          having({}, "PreToolUse", text)
        ),
        having({}, "SessionStart", "start"),
        having({}, "Notification", "Bash"),
      ],
      [["warning hook-timeout-unit"], having({ timeout: 1000 }), having({ timeout: 30000 })],
      [
        ["error hooks-lost"],
        ...[{ timeout: 0 }, { async: "true" }, { shell: "zsh" }].map((keys) => having(keys, "Stop")),
      ],
      [
        ["warning hook-path-misread"],
        ...["node .claude\\a.js", '"~/a.sh"', "sh '$CLAUDE_PROJECT_DIR/a.sh'", "node %CLAUDE_PROJECT_DIR%/a.js"].map((
          line,
        ) => running(line)),
        having({ command: "node a.js", args: [] }),
      ],
      [
        ["warning hook-path-relative"],
        ...["python3 -u a.py", "uv run a.py", 'python3 "$PWD/a.py"'].map((line) => running(line, { "a.py": "" })),
      ],
      [
        [],
        having({ if: "Bash(git *)", timeout: 3600, description: "x", statusMessage: "y" }),
        having({ if: "Edit(*.ts)" }, "PreToolUse", "Write"),
        ...["Bash|shell", "mcp__.*", ".*_create$", "MultiEdit"].map((text) => having({}, "PreToolUse", text)),
        having({}, "SessionStart", "startup|other"),
        having({}, "Stop", ".*"),
        ...['node "C:\\tools\\a.js"', "printf 'a\\n'", "grep a\\.b", "sh /a\\ b/c.sh", "bun run lint"].map((line) =>
          running(line)
        ),
        running('cd "$CLAUDE_PROJECT_DIR" && python3 a.py', { "a.py": "" }),
        running('python3 "${CLAUDE_PROJECT_DIR:-.}/a.py"', { "a.py": "" }),
        having({ command: "node C:\\a.js", shell: "powershell" }),
      ],
    ]
  ) for (const files of trees) deepStrictEqual(verdicts(files), expected, files[SETTINGS]);
});

Deno.test("`if` is reported as ignored until the release that reads it", () => {
  const files = withHandler({ command: "true", if: "Bash(git *)" });
  deepStrictEqual([verdicts(files, "2.1.84"), verdicts(files, "2.1.85")], [["warning hook-key-ignored"], []]);
});

Deno.test("a file of hooks that is never read is reported, unless it is a copy or another tool's", () => {
  const text = json({ hooks: hook("Stop", "true") });
  for (
    const files of [
      { ".claude/hooks.json": text },
      { ".claude/hooks/hooks.json": text },
      plugin({ "hooks.json": text }),
    ]
  ) {
    deepStrictEqual(verdicts(files), ["warning hooks-file-unread"]);
  }
  deepStrictEqual(verdicts({ ".claude/hooks.json": text, [SETTINGS]: text }), []);
  deepStrictEqual(verdicts({ ".claude/hooks/config.json": json({ hooks: { lint: true } }) }), []);
  deepStrictEqual(verdicts(plugin({ "hooks.json": text, "hooks/hooks.json": json({ hooks: {} }) })), []);
});

Deno.test("frontmatter hooks are checked like any others, at their own lines", () => {
  const skill = (...lines) => markdown("description: d", "hooks:", ...lines);
  const stop = (
    command,
    ...more
  ) => ["  Stop:", "    - hooks:", "        - type: command", `          command: ${command}`, ...more];
  const placed = (files, target) =>
    findings(files, target).map(({ severity, rule, line }) => `${severity} ${rule} ${line}`);
  const madeUp = { ".claude/agents/a.md": agent("a", "hooks:", "  pre: echo x") };
  deepStrictEqual([placed(madeUp), placed(madeUp, "2.1.112")], [["warning hooks-lost 6"], ["error hooks-lost 6"]]);
  const path = ".claude/skills/s/SKILL.md";
  deepStrictEqual(placed({ [path]: skill(...stop("date", "          timeout: 5000")) }), [
    "warning hook-timeout-unit 8",
  ]);
  const script = { ".claude/skills/s/a.sh": "" };
  deepStrictEqual(placed({ [path]: skill(...stop("sh ./a.sh")), ...script }), ["error hook-script-missing 7"]);
  deepStrictEqual(
    placed({ [path]: skill(...stop('sh "${CLAUDE_PLUGIN_ROOT}/a.sh"', "          once: true")), ...script }),
    [],
  );
  const shipped = plugin({ "skills/s/SKILL.md": skill(...stop("date")) });
  deepStrictEqual([placed(shipped, "2.1.92"), placed(shipped, "2.1.94")], [["error hooks-lost 3"], []]);
});

Deno.test("the event that is advised is the one that was meant", () => {
  const meant = {
    postToolCall: "PostToolUse",
    before_tool: "PreToolUse",
    onSessionStart: "SessionStart",
    PostEdit: "PostToolUse",
  };
  for (const [written, event] of Object.entries(meant)) {
    deepStrictEqual(findings(inSettings(hook(written, "true"))).map(({ help }) => help), [`write \`${event}\``]);
  }
  match(findings(inSettings({ postToolCall: "true" }))[0].help, /`PostToolUse`, with a list of groups/);
});

Deno.test("the handler that is advised for a string loads", () => {
  const [{ help }] = findings(inSettings({ Stop: [{ hooks: ['echo "a"'] }] }));
  const advised = JSON.parse(/`(.*)`/.exec(help)[1]);
  deepStrictEqual([advised.command, findings(inSettings({ Stop: [{ hooks: [advised] }] }))], ['echo "a"', []]);
});

Deno.test("each fix clears its finding and brings no other", () => {
  for (
    const files of [
      ...["true", ["true"], [{ hooks: ["true"] }], { hooks: [TRUE] }].map((value) => inSettings({ Stop: value })),
      inSettings({ PostToolUse: [{ matcher: ["Edit", "Write"], hooks: [TRUE] }] }),
      inSettings(hook("post_tool_use", "true")),
      withHandler({ command: "true", timeout: 5000 }),
      withHandler({ command: "true" }, "PreToolUse", "mcp__memory"),
      ...["bash C:\\tools\\a.sh", "node %CLAUDE_PROJECT_DIR%\\a.js", "node ./a.js -v"].map((line) =>
        running(line, { "a.js": "" })
      ),
      running('sh "$CLAUDE_PROJECT_DIR/a.sh"', { "a.sh": "grep -q x && exit 1\n" }),
      { ".claude/agents/a.md": agent("a", `hooks: ${JSON.stringify(hook("Stop", "sh a.sh"))}`), "a.sh": "" },
    ]
  ) {
    const fixed = { ...files, ...fix(sourceOf(files), { unsafe: true }).files };
    deepStrictEqual([findings(files).length, findings(fixed)], [1, []], json(files));
  }
});
