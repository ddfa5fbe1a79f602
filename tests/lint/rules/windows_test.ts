import { deepStrictEqual, match, ok } from "node:assert";
import { applyEdits } from "../../../core/base/edit.ts";
import { agent, json, plugin, SETTINGS } from "../../../core/lint/rules/_examples.ts";
import { WINDOWS_RULES } from "../../../core/lint/rules/windows/mod.ts";
import { runRules } from "../../../core/lint/run_rules.ts";
import { dualCommand } from "../../../core/syntax/dual_command.ts";
import { readCase } from "../../support/cases.ts";
import { sourceOf } from "../../support/findings.ts";

function findings(files, rule, options = {}) {
  return runRules(sourceOf(files), { target: "2.1.358", platforms: ["windows"], ...options }).rawFindings
    .filter((finding) => finding.rule === rule);
}

/** Each row is an input and the severity of the one finding that it draws, if it draws one. */
function holds(rule, filesOf, rows, options) {
  const severities = (input) => findings(filesOf(input), rule, options).map(({ severity }) => severity);
  deepStrictEqual(rows.map(([input]) => [input, ...severities(input)]), rows);
}

function fixed(files, rule, options) {
  const [{ file, fix }] = findings(files, rule, options);
  return applyEdits(file.text, fix.edits);
}

const settings = (value) => ({ [SETTINGS]: json(value) });
const permissions = (permissions) => settings({ permissions });
const asHandler = (handler) => ({ type: "command", ...typeof handler === "string" ? { command: handler } : handler });
const hooksOf = (handlers, matcher) => ({
  hooks: { PreToolUse: [{ matcher, hooks: [handlers].flat().map(asHandler) }] },
});
const pluginHook = (handlers) => plugin({ "hooks/hooks.json": json(hooksOf(handlers)) });
const server = (config) => ({ ".mcp.json": json({ mcpServers: { notes: config } }) });
const skill = ([fields, body = "Tidy."]) => ({
  ".claude/skills/a/SKILL.md": `---\ndescription: Tidies.\n${fields}\n---\n${body}\n`,
});
const EVERYWHERE = { platforms: ["linux", "macos", "windows"] };

Deno.test("no rule for Windows reports without that platform", () => {
  for (const { id, bad } of WINDOWS_RULES) {
    for (const platforms of [undefined, ["linux"]]) {
      deepStrictEqual(findings(bad, id, { platforms, target: "*" }), [], id);
    }
  }
});

Deno.test("a Bash rule needs a PowerShell rule that is as strict and as wide", () => {
  const deny = (...more) => ({ deny: ["Bash(npm publish *)", ...more] });
  holds("permission-misses-powershell", permissions, [
    [deny(), "warning"],
    [deny("PowerShell(npm publish *)")],
    [deny("PowerShell(NPM publish:*)")],
    [deny("PowerShell(npm *)")],
    [deny("PowerShell")],
    [deny("PowerShell(npm publish)"), "warning"],
    [deny("PowerShell(npm unpublish *)"), "warning"],
    [{ ...deny(), ask: ["PowerShell(npm publish *)"] }, "warning"],
    [{ ask: ["Bash(git push:*)"], deny: ["PowerShell(git push *)"] }],
    [{ ask: ["Bash(git push:*)", "Bash(git tag *)"] }, "warning"],
    [{ deny: ["Bash"] }, "warning"],
    [{ deny: ["Bash", "PowerShell(git *)"] }, "warning"],
    [{ deny: ["Bash(rm -rf *)", "PowerShell(Remove-Item *)"] }],
    [{ deny: ["Bash(rm -rf *)", "PowerShell(del *)"] }],
    [{ deny: ["Bash(curl *)", "PowerShell(iwr *)"] }],
    [{ deny: ["Bash(rm -rf *)", "PowerShell(dir *)"] }, "warning"],
    [{ allow: ["Bash(npm test)"] }],
  ]);
  const rule = "permission-misses-powershell";
  deepStrictEqual(findings(permissions(deny()), rule, { target: "2.1.62" }), []);
  deepStrictEqual(findings(settings({ permissions: deny(), env: { CLAUDE_CODE_USE_POWERSHELL_TOOL: "0" } }), rule), []);
  deepStrictEqual(JSON.parse(fixed(permissions(deny()), rule)).permissions, deny("PowerShell(npm publish *)"));
});

Deno.test("a hook for Bash needs one that sees PowerShell", () => {
  const only = (tool) => ({ command: "x", if: `${tool}(git *)` });
  holds("hook-misses-powershell", ([matcher, ...handlers]) => settings(hooksOf(handlers, matcher)), [
    [["Bash", "x"], "warning"],
    [["Edit|Bash", "x", "y"], "warning"],
    [["^Bash$", "x"], "warning"],
    [["Bash|PowerShell", "x"]],
    [["*", "x"]],
    [["Edit", "x"]],
    [["Bash|PowerShell", only("Bash")], "warning"],
    [["*", only("Bash"), "log"], "warning"],
    [["Bash|PowerShell", only("Bash"), only("PowerShell")]],
  ]);
});

Deno.test("an agent's lists need both shells, and the fix keeps the list's style", () => {
  const files = (fields) => ({ ".claude/agents/a.md": agent("a", fields) });
  holds("agent-misses-powershell", files, [
    ["tools: Read, Bash", "warning"],
    ["tools: Bash, PowerShell"],
    ["tools: '*'\ndisallowedTools: Bash", "warning"],
    ["tools: Read\ndisallowedTools: Bash"],
    ["tools: '*'\ndisallowedTools: Bash, PowerShell"],
  ]);
  for (
    const [before, after] of [
      ["tools: Bash, Read", "tools: Bash, PowerShell, Read"],
      ['tools: ["Read", "Bash"]', 'tools: ["Read", "Bash", "PowerShell"]'],
      ['tools: "Read, Bash"', 'tools: "Read, Bash, PowerShell"'],
      ["tools:\n  - Bash\n  - Read", "tools:\n  - Bash\n  - PowerShell\n  - Read"],
    ]
  ) deepStrictEqual(fixed(files(before), "agent-misses-powershell"), agent("a", after));
  deepStrictEqual(findings(files("tools: Bash"), "agent-misses-powershell", { target: "2.1.119" }), []);
});

Deno.test("a skill's tools and inline commands are judged for PowerShell", () => {
  holds("skill-misses-powershell", skill, [
    [["allowed-tools: Bash(npm test)"], "note"],
    [["allowed-tools: Bash(npm test)", "!`npm test`"], "warning"],
    [["allowed-tools: Bash(git *)", "!`git status` !`git log --oneline -5`"], "note"],
    [["allowed-tools: Bash(git *)", "!`git status` !`git fetch`"], "warning"],
    [["allowed-tools: Bash(npm test), PowerShell(npm test)"]],
    [["disallowed-tools: Bash"], "warning"],
    [["allowed-tools: Read"]],
  ]);
  holds("skill-fails-on-windows", skill, [
    [["shell: bash", "!`git status`"], "error"],
    [["shell: bash"]],
    [["", "!`git log | head -5`"], "warning"],
    [["", '!`node "${CLAUDE_SKILL_DIR}/a.mjs" $ARGUMENTS`']],
    [["shell: powershell", "!`Get-Date`"]],
    [["arguments: [PR]", "!`gh pr view $PR`"]],
    [["", "!`gh pr view $PR`"], "warning"],
  ]);
});

Deno.test("a hook's command is judged as Windows starts it", () => {
  const script = "${CLAUDE_PLUGIN_ROOT}/a.mjs";
  const ofPowerShell = (command) => ({ command, shell: "powershell" });
  holds("hook-fails-on-windows", pluginHook, [
    [`node "${script}"`],
    [`node ${script} 2>&1`],
    ["npx prettier --check ."],
    ['node "$HOME/a.mjs"'],
    [`bash "${script}"`, "error"],
    [`"${script}"`, "error"],
    [script, "warning"],
    ['node "$CLAUDE_PLUGIN_ROOT/a.mjs"', "error"],
    ['node "${CLAUDE_PLUGIN_ROOT}"/a.mjs', "error"],
    [`node '${script}'`, "error"],
    [`node "${script}" "$TEAM"`, "warning"],
    [`node "${script}" 2>/dev/null`, "warning"],
    ["npm test && npm run lint", "warning"],
    ["jq -r .tool_input.file_path | xargs prettier", "warning"],
    ["/usr/bin/env node a.mjs", "warning"],
    ["sh a.sh || node a.mjs", "warning"],
    ['echo \'{"a": "$B"}\''],
    [dualCommand({ sh: "sh a.sh", powerShell: '& "$env:CLAUDE_PLUGIN_ROOT/a.ps1"' })],
    [["sh a.sh", ofPowerShell("./a.ps1")]],
    [{ command: "node a.mjs", shell: "bash" }, "error"],
    [ofPowerShell('& "$env:CLAUDE_PLUGIN_ROOT\\a.ps1"; exit $LASTEXITCODE')],
    [ofPowerShell('$LOG = "a"; "x/y" | Out-File $LOG')],
    [ofPowerShell('& "$CLAUDE_PROJECT_DIR\\a.ps1"'), "error"],
    [ofPowerShell('"Read docs/style.md first"')],
    [ofPowerShell('"Branch: ${env:BRANCH}"')],
    [ofPowerShell(`'{"systemMessage":"See docs/a.md"}'`)],
    [ofPowerShell('"$env:TEAM/a" -match "b"')],
    [ofPowerShell("$COUNT += 1 # not $TEAM")],
    [ofPowerShell('"C:\\Program Files\\a.exe" -v'), "error"],
    ['"$(git rev-parse --show-toplevel)/a.sh"', "error"],
    ["node a.mjs || { echo no >&2; exit 2; }", "error"],
    ["node a.mjs; exit $?", "warning"],
    ["[console]::beep(800, 200)", "warning"],
    ["if (Test-Path a) { npm test }", "warning"],
    ["${CLAUDE_PLUGIN_ROOT}/a.ps1", "warning"],
    [{ command: "node", args: [script] }],
    [{ command: "${CLAUDE_PLUGIN_ROOT}/a.sh", args: [] }, "warning"],
  ]);
  const meant = (handler) =>
    JSON.parse(fixed(pluginHook(handler), "hook-fails-on-windows")).hooks.PreToolUse[0].hooks[0].command;
  deepStrictEqual(meant('node "$CLAUDE_PLUGIN_ROOT"/a.mjs'), `node "${script}"`);
  deepStrictEqual(meant('node "${CLAUDE_PLUGIN_ROOT:-.}/a.mjs"'), `node "${script}"`);
  deepStrictEqual(meant('cd "$CLAUDE_PROJECT_DIR" && npm test'), 'cd "${CLAUDE_PROJECT_DIR}" && npm test');
  deepStrictEqual(meant(ofPowerShell('"${CLAUDE_PLUGIN_ROOT}/a.ps1" x')), '& "$env:CLAUDE_PLUGIN_ROOT/a.ps1" x');
});

Deno.test("a hook for one shell tool is not judged on a machine that lacks the tool, if another stands in", () => {
  const files = (groups) =>
    settings({ hooks: { PreToolUse: groups.map(([matcher, hook]) => ({ matcher, hooks: [asHandler(hook)] })) } });
  holds("hook-fails-on-windows", files, [
    [[["Bash", "sh a.sh"], ["PowerShell", "node a.mjs"]]],
    [[["*", { command: "sh a.sh", if: "Bash(git *)" }], ["^PowerShell$", "node a.mjs"]]],
    [[["Bash|Edit", "sh a.sh"], ["PowerShell", "node a.mjs"]], "error"],
    [[["Bash", "sh a.sh"], ["Edit", "node a.mjs"]], "error"],
  ]);
  holds("command-needs-windows", files, [
    [[["PowerShell", "powershell -File a.ps1"]]],
    [[["Bash|PowerShell", "powershell -File a.ps1"]], "warning"],
  ], EVERYWHERE);
});

Deno.test("on Windows a hook finds a program without its `.exe`", () => {
  const files = { ...pluginHook({ command: "${CLAUDE_PLUGIN_ROOT}/bin/lint", args: [] }), "bin/lint.exe": "MZ" };
  deepStrictEqual(findings(files, "hook-script-missing", EVERYWHERE).map(({ platforms }) => platforms), [[
    "linux",
    "macos",
  ]]);
});

Deno.test("a way to exit is reported exactly where the Windows build lost its code", () => {
  const { files, seen } = readCase("windows/powershell-exits");
  for (const { command } of files["project/.claude/settings.json"].hooks.SessionStart[0].hooks) {
    const probe = /^node end\.mjs (\w+)/.exec(command)?.[1];
    if (!probe) continue;
    const isReported = findings(pluginHook(command), "hook-fails-on-windows").some(({ message }) =>
      /exit/.test(message)
    );
    deepStrictEqual({ command, isReported }, { command, isReported: !seen.at(-1).value.includes(`${probe}: 2`) });
  }
});

Deno.test("the project's folder reaches a hook in settings only from the release that rewrites it", () => {
  const files = settings(hooksOf('node "${CLAUDE_PROJECT_DIR}/a.mjs"'));
  const [{ releases, severity }, ...others] = findings(files, "hook-fails-on-windows", { target: "*" });
  deepStrictEqual([severity, releases, others], ["error", [{ from: "2.1.120", to: "2.1.197" }], []]);
});

Deno.test("a hook or server draws an error exactly where it did not start on the Windows build", () => {
  const records = ["windows/powershell-syntax", "windows/powershell-groups", "windows/programs"].map(readCase)
    .flatMap(({ files, seen }) => seen.map((run) => ({ files, ...run })));
  for (const { files, from: target, value } of records) {
    const agrees = (config, inputs, rule) => {
      const line = [config.command, ...config.args ?? []].join(" ");
      const probe = /note\.mjs ([\w-]+)/.exec(line)?.[1] ?? config.args.at(-1);
      const ran = (value.ran ?? value).includes(probe);
      // A hook whose fallback does not run has still started.
      const expected = line.includes("|| {") ? "warning" : "error";
      const fails = findings(inputs, rule, { target }).some(({ severity }) => severity === expected);
      deepStrictEqual({ config, fails }, { config, fails: !ran });
    };
    for (const handler of files["project/.claude/settings.json"].hooks.SessionStart[0].hooks) {
      agrees(handler, pluginHook(handler), "hook-fails-on-windows");
    }
    for (const config of Object.values(files["project/.mcp.json"]?.mcpServers ?? {})) {
      agrees(config, server(config), "server-fails-on-windows");
    }
  }
});

Deno.test("servers and settings that need a POSIX system draw a warning", () => {
  holds("server-fails-on-windows", (command) => server({ command }), [
    ["npx"],
    ["./serve.sh", "warning"],
    ["/usr/local/bin/node", "warning"],
  ]);
  const line = (command) => ({ statusLine: { type: "command", command } });
  holds("setting-fails-on-windows", settings, [
    [line("~/.claude/status.sh"), "warning"],
    [line("node C:\\tools\\status.mjs"), "warning"],
    [line("powershell -NoProfile -File C:/tools/status.ps1")],
    [{ apiKeyHelper: "node $HOME/key.mjs" }, "warning"],
    [{ apiKeyHelper: '"C:\\Program Files\\PowerShell\\7\\pwsh.exe" -c "$env:KEY"' }],
    [{ apiKeyHelper: "op signin 1>&2 || exit 2" }],
    [{ apiKeyHelper: "op read op://team/key" }],
    [{ awsAuthRefresh: "aws sso login" }],
  ]);
});

Deno.test("what is written for Windows is reported only where other platforms are targeted", () => {
  holds("command-needs-windows", server, [
    [{ command: "npx.cmd" }, "warning"],
    [{ command: "node", args: ["tools\\serve.js"] }, "warning"],
    [{ command: "\\\\files\\tools\\serve" }, "warning"],
    [{ command: "node", args: ["D:/tools/serve.js"] }, "warning"],
    [{ command: "node", args: ["serve.js", "a\\b.c"] }],
  ], EVERYWHERE);
  holds("command-needs-windows", pluginHook, [
    ["powershell.exe -File a.ps1", "warning"],
    ['node "${CLAUDE_PLUGIN_ROOT}\\hooks\\a.mjs"', "warning"],
    [["powershell.exe -File a.ps1", "sh a.sh"]],
  ], EVERYWHERE);
  holds("command-needs-windows", server, [[{ command: "npx.cmd" }]]);
});

Deno.test("a path rule is reported exactly where it did not match on the Windows build", () => {
  const { files, seen } = readCase("windows/paths-and-exit-codes");
  for (const { from: target, value } of seen) {
    // Without its drive a path may well be meant for another platform.
    for (
      const rule of files["project/.claude/settings.json"].permissions.deny.filter((rule) => !rule.includes("rootless"))
    ) {
      const isReported = ["path-rule-unportable", "permission-pattern-ineffective"]
        .some((id) => findings(permissions({ deny: [rule] }), id, { target }).length > 0);
      const matched = value.denied.some((name) => rule.toLowerCase().includes(name));
      deepStrictEqual({ target, rule, isReported }, { target, rule, isReported: !matched });
    }
  }
  holds("path-rule-unportable", (rules) => permissions({ deny: [rules].flat() }), [
    ["Read(//home/me/.ssh/**)", "warning"],
    ["Read(//c/Users/me/.ssh/**)", "warning"],
    ["Read(~/.ssh/**)"],
    ["Read(/c/notes.md)"],
    [["Read(//home/*/.ssh/**)", "Read(//c/Users/*/.ssh/**)"]],
    [["Read(//home/*/.ssh/**)", "Read(//c/Users/*/.aws/**)"], "warning", "warning"],
  ], EVERYWHERE);
});

Deno.test("names are judged for the disks of Windows and macOS", () => {
  const files = (names) => plugin(Object.fromEntries([names].flat().map((name) => [name, "\n"])));
  holds("name-invalid-on-windows", files, [
    ["docs/aux.md", "warning"],
    ["NUL/a.md", "warning"],
    ["docs/what?.md", "warning"],
    ["docs./a.md", "warning"],
    ["docs/auxiliary.md"],
    ["docs/com10.md"],
  ]);
  for (const platform of ["macos", "windows"]) {
    holds("names-differ-by-case", files, [
      [["a/x.md", "a/X.md"], "warning"],
      [["Docs/x.md", "docs/y.md"], "warning"],
      [["a/x.md", "b/X.md"]],
    ], { platforms: [platform] });
  }
});

Deno.test("what holds on POSIX systems alone is not said of Windows", () => {
  const files = { ...pluginHook("${CLAUDE_PLUGIN_ROOT}/a.sh"), "a.sh": "#!/bin/sh\r\ntrue\r\n" };
  for (const rule of ["hook-needs-run-bit", "hook-script-crlf"]) {
    deepStrictEqual(findings(files, rule), []);
    ok(findings(files, rule, { platforms: ["macos"] }).length > 0);
  }
  const [misread] = findings(pluginHook("node C:\\tools\\a.mjs"), "hook-path-misread");
  match(misread.message, /backslashes/);
  deepStrictEqual(misread.gitBash, true);
});
