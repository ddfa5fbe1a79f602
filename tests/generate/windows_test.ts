import { deepStrictEqual, doesNotMatch, match, ok } from "node:assert";
import { addAgent } from "../../core/changes/add/agent.ts";
import { addHook } from "../../core/changes/add/hook.ts";
import { deriveFiles } from "../../core/generate/derived/derive.ts";
import { powerShellTwins } from "../../core/generate/derived/twins.ts";
import { parseSpec } from "../../core/generate/spec/parse.ts";
import { Entry } from "../../core/source/entry.ts";
import { check, memorySource, scaffold } from "../../mod.ts";
import { folderWith, muster } from "../support/cli.ts";

const derived = (text) => deriveFiles(Entry.open(memorySource({})), parseSpec(`name: kit\n${text}`));
const permissionsOf = (text, file = "project") => JSON.parse(derived(text).files[`settings/${file}.json`]).permissions;
const twinsOf = (list, command) => powerShellTwins(list, `Bash(${command})`);
const inPowerShell = (commands) => commands.map((command) => `PowerShell(${command})`);

Deno.test("the twins of a deny rule name the cmdlets that do the same", () => {
  const rows = [
    ["npm publish *", ["npm publish *"]],
    ["terraform apply:*", ["terraform apply *"]],
    ["rm *", ["Remove-Item *"]],
    ["rm:*", ["Remove-Item *"]],
    ["rm -rf *", ["Remove-Item -r*", "Remove-Item * -r*"]],
    ["rm -rf*", ["Remove-Item -r*", "Remove-Item * -r*"]],
    ["rm -rf data", ["Remove-Item data", "Remove-Item -* data", "Remove-Item data -*", "Remove-Item -* data -*"]],
    ["cat *.pem", ["Get-Content *.pem", "Get-Content *.pem -*"]],
    ["curl *", ["curl *", "Invoke-WebRequest *", "Invoke-RestMethod *"]],
    ["chmod *", ["chmod *", "Set-Acl *", "icacls *"]],
    ["./gradlew publish*", [".*gradlew* publish*"]],
  ];
  for (const [command, twins] of rows) {
    const { rules, hasGap } = twinsOf("deny", command);
    deepStrictEqual([rules, Boolean(hasGap)], [inPowerShell(twins), false], command);
  }
  for (
    const command of [
      "curl -X POST *",
      "PROD=1 make *",
      "echo $TOKEN",
      "chmod 777 *",
      "chown -R root *",
      "shutdown now",
    ]
  ) {
    deepStrictEqual(twinsOf("ask", command), { rules: inPowerShell([command]), hasGap: true });
  }
  deepStrictEqual(powerShellTwins("deny", "Bash").rules, ["PowerShell"]);
  deepStrictEqual(powerShellTwins("deny", "Read(rm *)").rules, []);
});

Deno.test("an allow rule has no twin that would allow more", () => {
  for (const command of ["make *", "npm run test:unit", "git log --oneline"]) {
    deepStrictEqual(twinsOf("allow", command).rules, inPowerShell([command]));
  }
  for (const command of ["git branch -d *", "ls *", "sc *", "start *", "curl *", "re*", "* --help", "echo $HOME"]) {
    deepStrictEqual(twinsOf("allow", command), { rules: [], hasGap: true }, command);
  }
});

Deno.test("the twins stop the same deeds in PowerShell and leave others alone, and check has nothing to add", () => {
  const deny = ["Bash(rm -rf *)", "Bash(cat *.pem)", "Bash(curl *)", "Bash(mv *)", "Bash(npm publish *)"];
  const { files } = scaffold({ name: "kit", target: "latest", deny });
  const denied = [
    "Remove-Item -Recurse -Force build",
    "del build -Recurse",
    "rm -r build",
    "Get-Content -Path key.pem",
    "type key.pem",
    "iwr example.invalid",
    "curl example.invalid",
    "Move-Item a b",
    "npm publish --tag next",
  ];
  const allowed = ["Remove-Item a.txt", "Get-Content README.md", "npm test"];
  const tests = [{ mode: "bypassPermissions", deny: inPowerShell(denied), allow: inPowerShell(allowed) }];
  const { code, stdout } = muster(["test"], {
    cwd: folderWith({ ...files, "muster.test.yaml": JSON.stringify({ tests }) }),
  });
  deepStrictEqual(code, 0, stdout);
  deepStrictEqual(check(memorySource(files)).findings.filter(({ severity }) => severity !== "note"), []);
});

Deno.test("every list of rules gets its twins once, and what has none is reported", () => {
  const spec = `platforms: [windows]
deny: [Bash(npm publish *), PowerShell(npm publish *)]
allow: [Bash(ls *), Bash(make *)]
settings: { permissions: { ask: [Bash(git push *)] } }
managed: { permissions: { deny: [Bash] } }`;
  deepStrictEqual(permissionsOf(spec, "managed"), {
    deny: ["Bash(npm publish *)", "PowerShell(npm publish *)", "Bash", "PowerShell"],
    allow: ["Bash(ls *)", "Bash(make *)", "PowerShell(make *)"],
    ask: ["Bash(git push *)", "PowerShell(git push *)"],
  });
  match(derived(spec).notes.join("\n"), /allow rules cover Git Bash alone.*: `Bash\(ls \*\)`\./);
});

Deno.test("nothing is written for Windows unless the spec names it", () => {
  for (const platforms of ["", "platforms: [linux, macos]"]) {
    const { files, notes } = derived(`${platforms}\ndeny: [Bash(rm *)]`);
    const { "muster.schema.json": _, "hooks/doctor.mjs": __, ...rest } = files;
    doesNotMatch(JSON.stringify([rest, notes]), /powershell|\.ps1/i);
    match(files["hooks/hooks.json"], /"sh \\"\$\{CLAUDE_PLUGIN_ROOT\}\/hooks\/guard.sh\\" call \|\| exit 1"/);
  }
});

Deno.test("a target from before the PowerShell tool gets no twins", () => {
  deepStrictEqual(permissionsOf('platforms: [windows]\ntarget: "<2.1.80"\ndeny: [Bash]').deny, ["Bash"]);
});

Deno.test("the releases that fall short without Git Bash are named", () => {
  const notes = (target) => derived(`platforms: [windows]\ntarget: "${target}"`).notes.join("\n");
  match(notes(">=2.1.85"), /On 2.1.120 to 2.1.142, on Windows without Git Bash/);
  match(notes(">=2.1.85"), /On 2.1.120 to 2.1.146, on Windows without Git Bash, \/kit:doctor does not work/);
  doesNotMatch(notes(">=2.1.147"), /Windows/);
});

Deno.test("roles, new agents and new hooks with a shell get both tools", () => {
  for (const [platforms, shells] of [[undefined, ["Bash", "PowerShell"]], [["macos"], ["Bash"]]]) {
    const { files } = scaffold({ name: "kit", preset: "orchestrator", platforms });
    const shellsIn = (text) => /^tools: .*/m.exec(text)[0].match(/Bash|PowerShell/g) ?? [];
    const agent = addAgent(memorySource(files), "ops", { tools: "Read, Bash" });
    for (const text of [files["agents/lead.md"], files["agents/build/implementer.md"], agent.files[agent.path]]) {
      deepStrictEqual(shellsIn(text), shells);
    }
    deepStrictEqual(shellsIn(files["agents/review/reviewer.md"]), []);
    const hook = addHook(memorySource(files), "PreToolUse", { matcher: "Edit|Bash" });
    deepStrictEqual(parseSpec(hook.files["muster.yaml"]).hooks.PreToolUse[0].matcher, ["Edit", ...shells].join("|"));
    ok(hook.path.endsWith(platforms ? ".sh" : ".mjs"));
  }
});
