import { deepStrictEqual, match, strictEqual } from "node:assert";
import fs from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { folderWith, muster, ROOT } from "../support/cli.ts";

const GUARD = `case $(cat) in
  *blocked*) exit 2 ;;
  *hangs*) (sleep 2; touch "$CLAUDE_PROJECT_DIR/survived") & sleep 60 ;;
  *floods*) yes ;;
esac`;

Deno.test("test runs hooks and never the call, and stops a hook that hangs or floods with all that it started", async () => {
  const cwd = folderWith({
    ".claude/settings.json": {
      permissions: { allow: ["Bash"] },
      hooks: {
        PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: 'sh "$CLAUDE_PROJECT_DIR/guard.sh"' }] }],
      },
    },
    "guard.sh": GUARD,
    "muster.test.yaml": "tests:\n  - deny: [Bash(blocked)]\n    allow: [Bash(touch ran), Bash(hangs), Bash(floods)]\n",
  });
  const { code, stdout } = muster(["test", "--hook-timeout", "1", "--format", "json"], { cwd });
  const { results } = JSON.parse(stdout);
  deepStrictEqual([code, results.map(({ passed }) => passed)], [1, [true, true, false, false]]);
  match(results[2].spans[0].reason, /was stopped: it ran for over 1 second/);
  match(results[3].spans[0].reason, /was stopped: it printed over 1 MB/);
  await delay(1500);
  deepStrictEqual(["ran", "survived"].filter((name) => fs.existsSync(`${cwd}/${name}`)), []);
  match(
    muster(["test", "--no-hooks"], { cwd }).stdout,
    /`Bash\(blocked\)` should be denied[^]*1 of 4 expectations failed/,
  );
});

Deno.test("docs/policy.md: each command prints what the page shows, with the files that it shows", () => {
  const cwd = folderWith();
  const page = fs.readFileSync(`${ROOT}docs/policy.md`, "utf8");
  let commands = 0;
  for (const [, kind, body] of page.matchAll(/^```(yaml|console)\n([^]*?)^```/gm)) {
    if (kind === "yaml") {
      fs.writeFileSync(`${cwd}/${/^# (\S+)/.exec(body)[1]}`, body);
      continue;
    }
    for (const step of body.split(/^\$ muster /m).slice(1)) {
      const [line, ...shown] = step.trimEnd().split("\n");
      const { stdout, stderr } = muster(line.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", "")), { cwd });
      for (const text of shown.filter((text) => text !== "…")) {
        strictEqual(stdout.includes(text), true, `${text}\n${stdout}${stderr}`);
      }
      commands++;
    }
  }
  strictEqual(commands > 3, true);
});
