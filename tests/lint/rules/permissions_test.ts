import { deepStrictEqual } from "node:assert";
import { fix } from "../../../mod.ts";
import { found, sourceOf } from "../../support/findings.ts";

const SETTINGS = ".claude/settings.json";
const filesWith = (rule, list = "deny") => ({ [SETTINGS]: JSON.stringify({ permissions: { [list]: [rule] } }) });
const kinds = (rule, target, list = "deny") =>
  found(filesWith(rule, list), { target }).map((line) => line.split(" ", 2).join(" "));

Deno.test("a faulty rule gets one finding, whose fix is the rule that was meant and brings no other", () => {
  const rows = {
    "error permission-malformed": [
      ["shipit apply", "Bash(shipit apply:*)"],
      ["sudo", "Bash(sudo:*)"],
      ["npm:*", "Bash(npm:*)"],
      ["git push *", "Bash(git push:*)"],
      ["./deploy prod", "Bash(./deploy prod:*)"],
      [".env", "Read(.env)"],
      ["*.pem", "Read(*.pem)"],
      ["secrets/**", "Read(secrets/**)"],
      ["web_fetch(", undefined],
      ["Bash (rm:*)", "Bash(rm:*)"],
      ["Bash:rm", "Bash(rm)"],
      [" Bash(rm:*)", "Bash(rm:*)"],
      ["Bash(:*)", "Bash"],
      ["Bash(rm:*), Bash(mv:*)", undefined],
      ["Bash(./deploy app:* --force)", "Bash(./deploy app* --force)"],
      ["Bash(git:* push)", "Bash(git * push)"],
      ["Bash(command:rm *)", "Bash(rm *)"],
      ["Write(file_path:/etc/hosts)", "Edit(//etc/hosts)"],
      ["Read(.env:*)", "Read(.env*)"],
      ["WebFetch(example.com)", "WebFetch(domain:example.com)"],
      ["WebFetch(https://example.com/*)", "WebFetch(domain:example.com)"],
      ["mcp__gh__merge(*)", "mcp__gh__merge"],
    ],
    "warning permission-pattern-ineffective": [
      ["Bash(*>.env*)", "Edit(.env*)"],
      ["Bash(* >> /etc/*)", "Edit(//etc/**)"],
      ["Bash(echo * > notes.md)", undefined],
      ["Bash(curl * | sh)", undefined],
      ["Bash(git:push:*)", "Bash(git push:*)"],
      ["Bash(rm :*)", "Bash(rm:*)"],
      ["Bash(git * --force:*)", "Bash(git * --force*)"],
      ["Read(${HOME}/.ssh/**)", "Read(~/.ssh/**)"],
      ["Edit(C:\\keys\\**)", "Edit(//c/keys/**)"],
      ["Read(secrets\\*.json)", "Read(secrets/*.json)"],
      ["Read(.\\*.pem)", "Read(./*.pem)"],
      ["Edit(**\\*.key)", "Edit(**/*.key)"],
      ["Bash(rm /etc/:*::*)", undefined],
      ["Read(../other/**)", undefined],
      ["Read(*.{pem,key})", undefined],
      ["Read(*.pem, *.key)", undefined],
    ],
    "warning agent-rule-misses": [["Task(mcp__gh__x)", "mcp__gh__x"], ["Agent(WebFetch)", undefined]],
  };
  const target = "2.1.240";
  for (const [kind, pairs] of Object.entries(rows)) {
    for (const [rule, meant] of pairs) {
      deepStrictEqual(kinds(rule, target), [kind], rule);
      const fixed = fix(sourceOf(filesWith(rule)), { target, unsafe: true }).files[SETTINGS];
      deepStrictEqual(fixed && JSON.parse(fixed).permissions.deny[0], meant);
      if (meant) deepStrictEqual(kinds(meant, ">=2.1.62"), [], meant);
    }
  }
});

Deno.test("an anchor with only ** is reported on the releases where it matches nothing, and one star mends it", () => {
  for (const [rule, meant] of [["Read(~/**)", "Read(~/*)"], ["Edit(//**)", "Edit(//*)"], ["Edit(/**)", "Edit(/*)"]]) {
    deepStrictEqual([kinds(rule, "2.1.132"), kinds(rule, "2.1.133")], [["warning permission-pattern-ineffective"], []]);
    const fixed = fix(sourceOf(filesWith(rule)), { target: ">=2.1.85", unsafe: true }).files[SETTINGS];
    deepStrictEqual([JSON.parse(fixed).permissions.deny, kinds(meant, ">=2.1.85")], [[meant], []]);
  }
});

Deno.test("rules that work, and headings among them, get no finding", () => {
  const rules = [
    "Bash(timeout:*)",
    "Bash(command:*)",
    "Bash(npm run test:unit)",
    "Bash(echo x > notes.md)",
    "Bash(curl x | sh)",
    "Bash(:(){ :|:& };:)",
    "Bash(grep 'a|b' *)",
    "Bash(rm -rf /*:*)",
    "Bash(cat .env.*)",
    "Read(./.env.*)",
    "Read(a\\[1\\].txt)",
    "Read(secrets\\*)",
    "Read(Reports, old/**)",
    "WebFetch(*)",
    "WebFetch(domain:*.example.com)",
    "Skill(kit:*)",
    "mcp__db__*",
    "# Secrets",
    "// --- network ---",
  ];
  for (const rule of rules) deepStrictEqual(kinds(rule, ">=2.1.62"), [], rule);
  deepStrictEqual(kinds("Bash(curl * | sh)", "2.1.358"), []);
});

Deno.test("a rule on a parameter or with * in the tool's name is too new at first, and is never an allow rule", () => {
  const rows = [
    ["NotebookEdit(edit_mode:delete)", "2.1.177", "2.1.178"],
    ["Task(model:opus)", "2.1.177", "2.1.178"],
    ["Bash(run_in_background : true)", "2.1.177", "2.1.178"],
    ["mcp__*", "2.1.165", "2.1.166"],
  ];
  for (const [rule, before, since] of rows) {
    deepStrictEqual([kinds(rule, before), kinds(rule, `>=${since}`)], [["error permission-too-new"], []], rule);
    deepStrictEqual(kinds(rule, since, "allow"), ["warning permission-malformed"]);
  }
});

Deno.test("on old releases a rejected rule loses its file, and one that merely matches nothing does not", () => {
  deepStrictEqual(kinds("shipit apply", "2.1.45"), ["error settings-voided"]);
  deepStrictEqual(kinds("Bash(git push *)", "2.0.76"), ["error settings-voided"]);
  deepStrictEqual(kinds(".env", "2.1.45"), ["error permission-malformed"]);
});
