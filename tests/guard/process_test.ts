import { deepStrictEqual, match, strictEqual } from "node:assert";
import { chmodSync, rmSync } from "node:fs";
import { installGuard, spawnOf, START, which } from "./plugin.ts";

const SILENT = { code: 0, stdout: "", stderr: "" };
const LONG_CALL = spawnOf("kit:banned", { padding: "x".repeat(300_000) });

function refusal({ code, stdout, stderr }) {
  deepStrictEqual({ code, stderr }, { code: 0, stderr: "" });
  const { hookEventName, permissionDecision, permissionDecisionReason } = JSON.parse(stdout).hookSpecificOutput;
  deepStrictEqual([hookEventName, permissionDecision], ["PreToolUse", "deny"]);
  return permissionDecisionReason;
}

function warning({ code, stdout }) {
  strictEqual(code, 0);
  return JSON.parse(stdout).systemMessage;
}

for (const runtime of ["deno", "node", "bun"]) {
  const forms = { "the launcher": {}, "exec form": { runtime, target: "latest" } };
  for (const [form, options] of Object.entries(forms)) {
    Deno.test(`${runtime} through ${form} guards a project whose own config is broken`, {
      ignore: !which(runtime),
    }, () => {
      using guard = installGuard({ programs: [runtime], ...options });
      for (const name of ["deno.json", "deno.lock", "package.json", "bunfig.toml", "tsconfig.json"]) {
        guard.write(`../project/${name}`, "{ broken");
      }
      guard.write("../project/.env", "CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH=5\n");
      guard.write("delegation.md", "\uFEFFRoles:\r\n{{roles}}\r\nBe brief.\r\n");
      const nested = spawnOf("kit:worker", { agent_id: "a1" });

      deepStrictEqual(guard.run(START), { ...SILENT, stdout: "Roles:\n- kit:worker: Does the work.\nBe brief.\n" });
      deepStrictEqual(guard.run(spawnOf("kit:worker")), SILENT);
      match(refusal(guard.run(LONG_CALL)), /denies the agent kit:banned/);
      match(refusal(guard.run(nested)), /does not let a subagent start another/);
      deepStrictEqual(guard.run(nested, { env: { CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: "2" } }), SILENT);
      for (const input of ["", "{", "null"]) deepStrictEqual(guard.run(input, { event: "PreToolUse" }), SILENT);
    });
  }
}

for (const shell of ["dash", "bash"]) {
  for (const [ending, eol] of Object.entries({ LF: "\n", CRLF: "\r\n" })) {
    Deno.test(`${shell} runs the launcher with ${ending} from an awkward path`, { ignore: !which(shell) }, () => {
      using guard = installGuard({ shell, eol, folder: "a, b $c (é) 100% #1" });
      match(refusal(guard.run(spawnOf("kit:banned"))), /kit:banned/);
    });

    Deno.test(`${shell} with ${ending} and no runtime warns at session start only`, { ignore: !which(shell) }, () => {
      using guard = installGuard({ shell, eol, programs: [], name: `it's "$kit" %s` });
      match(warning(guard.run(START)), /^The it's "\$kit" %s guard is off: none of bun, deno, node is on the PATH/);
      deepStrictEqual(guard.run(LONG_CALL), SILENT);
    });
  }
}

Deno.test("a named runtime that is missing is reported in exec form too", () => {
  using guard = installGuard({ runtime: "node", target: "latest" });
  match(warning(guard.run(START)), /node is not on the PATH/);
});

Deno.test("a runtime that exits with 2 blocks nothing and is reported at session start", () => {
  using guard = installGuard({ programs: [] });
  guard.write("../bin/node", "#!/bin/sh\nexit 2\n");
  chmodSync(guard.path("../bin/node"), 0o755);
  deepStrictEqual(guard.run(LONG_CALL), SILENT);
  match(warning(guard.run(START)), /node could not run hooks\/guard.mjs \(exit 2\)/);
});

Deno.test("a missing launcher is an error that does not block", () => {
  using guard = installGuard();
  rmSync(guard.path("hooks/guard.sh"));
  strictEqual(guard.run(spawnOf("kit:banned")).code, 1);
});

Deno.test("a damaged config lets calls pass and is reported at session start", () => {
  using guard = installGuard();
  for (const text of ["{", "{}"]) {
    guard.write("hooks/guard.json", text);
    deepStrictEqual(guard.run(spawnOf("kit:banned")), SILENT);
    match(warning(guard.run(START)), /cannot read its files/);
  }
});

Deno.test("a plugin without delegation.md starts in silence", () => {
  using guard = installGuard();
  deepStrictEqual(guard.run(START), SILENT);
});

Deno.test("Deno in exec form, which splits its permissions at a comma in the path, does not fail unseen", () => {
  using guard = installGuard({ runtime: "deno", target: "latest", folder: "a,b" });
  match(warning(guard.run(START)), /cannot read its files/);
  deepStrictEqual(guard.run(spawnOf("kit:worker")), SILENT);
});
