import { deepStrictEqual, match } from "node:assert";
import { check, fix } from "../../../mod.ts";
import { found, sourceOf } from "../../support/findings.ts";

const SETTINGS = ".claude/settings.json";
const LOCAL = ".claude/settings.local.json";
const MANAGED = "managed-settings.json";

const kinds = (settings, target = "2.1.358", file = SETTINGS) =>
  found({ [file]: settings }, { target }).map((line) => line.split(" ", 2).join(" "));
const fixed = (settings) => JSON.parse(fix(sourceOf({ [SETTINGS]: settings }), { unsafe: true }).files[SETTINGS]);

Deno.test("a value of the wrong type loses the file, and its fix brings no other finding", () => {
  const rows = [
    [{ sandbox: { enabled: "true" } }, { sandbox: { enabled: true } }],
    [{ sandbox: { network: { allowedDomains: "a.test" } } }, { sandbox: { network: { allowedDomains: ["a.test"] } } }],
    [{ permissions: { disableBypassPermissionsMode: true } }, {
      permissions: { disableBypassPermissionsMode: "disable" },
    }],
    [{ fallbackModel: "sonnet" }, { fallbackModel: ["sonnet"] }],
    [{ model: null }, {}],
    [{ statusLine: { command: "date" } }],
    [{ skillOverrides: { deploy: false } }],
    [{ companyAnnouncements: [1] }],
    [{ cleanupPeriodDays: 0 }],
    [{ permissions: { defaultMode: "delegate" } }],
  ];
  for (const [bad, good] of rows) {
    deepStrictEqual(kinds(bad), ["error settings-voided"], JSON.stringify(bad));
    if (good) deepStrictEqual([fixed(bad), kinds(good)], [good, []]);
  }
});

Deno.test("a value that no release is shown to reject is a warning", () => {
  for (
    const settings of [{ effortLevel: "hihg" }, { tui: "wide" }, { env: { A: {} } }, { allowedMcpServers: ["db"] }]
  ) {
    deepStrictEqual(kinds(settings), ["warning setting-value-invalid"], JSON.stringify(settings));
  }
});

Deno.test("a release checks a key or a value only once it knows it", () => {
  const manual = { permissions: { defaultMode: "manual" } };
  deepStrictEqual([kinds(manual, "2.1.199"), kinds(manual, "2.1.200")], [["error settings-voided"], []]);
  deepStrictEqual(kinds({ cleanupPeriodDays: 0 }, "2.1.88"), []);
  deepStrictEqual(kinds({ fallbackModel: "sonnet" }, "2.1.165").includes("error settings-voided"), false);
  deepStrictEqual(kinds({ fallbackModel: "sonnet" }, "2.1.166"), ["error settings-voided"]);
});

Deno.test("a key that is too new is a warning if it restricts and a note if not, once for a whole object", () => {
  const credentials = { sandbox: { credentials: { files: [], envVars: [] } } };
  deepStrictEqual([kinds(credentials, "2.1.186"), kinds(credentials, "2.1.187")], [["warning setting-too-new"], []]);
  const language = { language: "french" };
  deepStrictEqual([kinds(language, "2.0.76"), kinds(language, "2.0.77")], [["note setting-too-new"], []]);
  deepStrictEqual(kinds({ disableRemoteControl: "true" }, "2.1.150"), ["warning settings-voided"]);
});

Deno.test("a key is reported in exactly the files where it does not count", () => {
  const rows = [
    [{ allowManagedHooksOnly: true }, [SETTINGS, LOCAL]],
    [{ sandbox: { network: { allowManagedDomainsOnly: true } } }, [SETTINGS, LOCAL]],
    [{ autoMode: { classifyAllShell: true } }, [SETTINGS, LOCAL]],
    [{ skipDangerousModePermissionPrompt: true }, [SETTINGS]],
    [{ permissions: { defaultMode: "auto" } }, [SETTINGS, LOCAL]],
    [{ diffTool: "auto" }, [SETTINGS, LOCAL, MANAGED]],
    [{ sandbox: { enabled: true } }, []],
  ];
  for (const [settings, files] of rows) {
    for (const file of [SETTINGS, LOCAL, MANAGED]) {
      deepStrictEqual(kinds(settings, "2.1.358", file), files.includes(file) ? ["warning setting-out-of-scope"] : []);
    }
  }
});

Deno.test("an unknown key gets advice that fits it", () => {
  const rows = [
    [{ mcpServers: { notes: { command: "node" } } }, "error", /\.mcp\.json/],
    [{ ignorePatterns: ["private/**"] }, "error", /Read\(PATTERN\)/],
    [{ allowedTools: ["Bash"] }, "warning", /permissions\.allow/],
    [{ deny: ["Bash"] }, "warning", /inside the object `permissions`/],
    [{ "sandbox.enabled": true }, "warning", /`enabled` inside the object `sandbox`/],
    [{ sandbox: { allowedDomains: ["a.test"] } }, "warning", /`sandbox\.network`/],
    [{ permissions: { env: { A: "1" } } }, "warning", /top level/],
    [{ MAX_THINKING_TOKENS: "1" }, "warning", /`env`/],
    [{ sandbox: { network: { allowed_domains: ["a.test"] } } }, "warning", /^write `allowedDomains`/],
    [{ enableAllHooks: true }, "warning", /if the setting is new/i],
  ];
  for (const [settings, severity, help] of rows) {
    const { findings } = check(sourceOf({ [SETTINGS]: settings }));
    deepStrictEqual(findings.map((each) => [each.severity, each.rule]), [[severity, "setting-unknown"]]);
    match(findings[0].help, help);
  }
  deepStrictEqual(fixed({ sandbox: { enabeld: true } }), { sandbox: { enabled: true } });
  deepStrictEqual(kinds({ "//": "ours", _note: "x", mcpServers: {}, feedbackSurveyState: { a: 1 } }), []);
});

Deno.test("a reference under env is reported, but not a password or a command for later", () => {
  deepStrictEqual(kinds({ env: { PATH: "./bin:${PATH}" } }), ["error env-not-expanded"]);
  for (
    const env of [{ TOKEN: "${MY_TOKEN}" }, { JAVA_HOME: "$HOME/jdk" }, { KUBECONFIG: "~/kube" }, { V: "$(date)" }]
  ) {
    deepStrictEqual(kinds({ env }), ["warning env-not-expanded"]);
  }
  const env = { PASSWORD: "ab$CDE", HASH: "$2b$10$abc", GIT_SSH_COMMAND: "ssh -i $HOME/key", PRICE: "$5" };
  deepStrictEqual(kinds({ env }), []);
});

Deno.test("a repeated key is reported where it loses something", () => {
  deepStrictEqual(kinds('{ "permissions": { "deny": ["Bash"], "deny": ["Edit"] } }'), ["error key-repeated"]);
  deepStrictEqual(kinds('{ "model": "opus", "model": "opus", "//": "a", "//": "b" }'), []);
});

Deno.test("a folder of managed settings is checked, with its drop-in files", () => {
  const dropIn = "managed-settings.d/10-web.json";
  const settings = { permissions: { deny: ["WebFetch"] } };
  deepStrictEqual([kinds(settings, "2.1.81", dropIn), kinds(settings, "2.1.83", dropIn)], [
    ["error settings-voided"],
    [],
  ]);
  deepStrictEqual(kinds(settings, "2.1.83", `${dropIn}c`), ["warning settings-file-unread"]);
  const bad = { cleanupPeriodDays: "30" };
  deepStrictEqual(kinds(bad, "2.1.165", MANAGED), ["error settings-voided"]);
  deepStrictEqual(kinds(bad, "2.1.166", MANAGED), ["error setting-value-invalid"]);
  deepStrictEqual(kinds({ model: null }, "2.1.166", MANAGED), ["warning setting-value-invalid"]);
});
