import { deepStrictEqual, doesNotMatch, match } from "node:assert";
import { renderCan } from "../../core/render/can.ts";
import * as lib from "../../mod.ts";

const FILES = lib.scaffold({ name: "kit" }).files;
const SOURCE = lib.memorySource(FILES);
const SESSION = { pluginDirs: ["/"], platforms: lib.PLATFORMS };
const PUSH = "Bash(git push origin main --force)";

Deno.test("a command for both shells is whole in the data, and readable in each report", () => {
  const answer = lib.can(SOURCE, "latest", "Agent(Explore)", SESSION);
  const spans = lib.inventory(SOURCE, "latest", SESSION);
  for (const whole of [answer[0].hooks[0].handler, spans[0].hooks[0].runs]) match(whole, /^set shell .*guard\.ps1/);
  const reports = [
    renderCan(answer),
    lib.renderExplanation(lib.explainAgent(SOURCE, "latest", "implementer", SESSION), { width: 200 }),
    lib.renderInventory(spans),
  ];
  for (const report of reports) {
    match(report, /sh "\$\{CLAUDE_PLUGIN_ROOT\}\/hooks\/guard.sh" call \|\| exit 1\s[^]*PowerShell/);
    doesNotMatch(report, /<#|#>/);
  }
});

Deno.test("a change to the PowerShell half of a command shows in the changes", () => {
  const edited = { ...FILES, "hooks/hooks.json": FILES["hooks/hooks.json"].replace("guard.ps1", "other.ps1") };
  const after = lib.memorySource(edited);
  const changes = lib.inventoryChanges(SOURCE, after, "latest", SESSION);
  const report = lib.renderInventory(lib.inventory(after, "latest", SESSION), { changes });
  match(report, /\+ hook SessionStart `sh .*` \(in PowerShell `.*other\.ps1" start`\)/);
});

Deno.test("can names the rule of a plugin's policy that would decide a call once it is applied", () => {
  const waiting = (source, call) =>
    lib.can(source, "latest", call, SESSION).map(({ decision, unapplied }) => [
      decision,
      ...unapplied.filter(({ reason }) => reason.includes("muster apply")).map(({ list, file }) =>
        `${list} in ${file}`
      ),
    ]);
  deepStrictEqual(waiting(SOURCE, PUSH), [["ask", "deny in settings/project.json"], [
    "ask",
    "deny in settings/project.json",
  ]]);
  deepStrictEqual(waiting(SOURCE, "Read(README.md)"), [["allow"]]);
  const applied = lib.memorySource({ ...FILES, ".claude/settings.json": FILES["settings/project.json"] });
  deepStrictEqual(waiting(applied, PUSH), [["deny"], ["deny"]]);
});

Deno.test("a note does not part the releases or platforms that decide a call alike", () => {
  const shown = (call, platforms) => renderCan(lib.can(lib.memorySource({}), "2.1.280 - 2.1.290", call, { platforms }));
  match(
    shown("Bash(make)"),
    /^ask on 2.1.280 to 2.1.290\n.*\n\nOn 2.1.283 to 2.1.290: With no mode given, .*auto mode.*$/,
  );
  match(
    shown("PowerShell(whoami)", lib.PLATFORMS),
    /^allow on 2.1.280 to 2.1.290\n.*\n\nOn .* \(Linux and macOS\): Outside Windows.*$/,
  );
});
