import { deepStrictEqual, match, strictEqual } from "node:assert";
import fs from "node:fs";
import path from "node:path";
import { folderWith, muster } from "../../support/cli.ts";
import { NEWEST, SAMPLE } from "./support.ts";

function freshPlugin(...flags) {
  const dir = path.join(folderWith(), "my kit", "kit");
  strictEqual(muster(["init", dir, "--yes", ...flags]).code, 0);
  return dir;
}

function edit(dir, file, change) {
  fs.writeFileSync(path.join(dir, file), change(fs.readFileSync(path.join(dir, file), "utf8")));
}

function verify(dir, releases = [NEWEST], ...flags) {
  const { code, stdout, stderr } = muster([
    "verify",
    dir,
    "--target",
    releases.join(" || "),
    "--format=json",
    ...flags,
  ]);
  const report = JSON.parse(stdout || JSON.stringify(stderr));
  const others = report.releases.flatMap(({ verdicts }) => verdicts).filter(({ status }) => status !== "held");
  return { code, report, others: others.map(({ status, promise }) => `${status}: ${promise}`) };
}

Deno.test("verify passes a fresh plugin, and tests every kind of promise on each release", () => {
  const { code, report, others } = verify(freshPlugin(), SAMPLE);
  deepStrictEqual([code, others], [0, []]);
  deepStrictEqual(
    report.releases.map(({ release, verdicts }) => [release, [...new Set(verdicts.map(({ topic }) => topic))]]),
    SAMPLE.map((release) => [release, ["ids", "tools", "model", "skills", "hooks", "deny", "tests", "depth", "guard"]]),
  );
});

Deno.test("verify passes a main agent, denied agents, a deeper limit and an agent in a worktree", () => {
  const rules = ["Agent(kit:review:sec*)", "WebFetch", "Edit(gen/**)", "Read(~/.ssh/**)", "Skill(deploy)"];
  const dir = freshPlugin("--preset=orchestrator", "--max-depth=2", ...rules.map((rule) => `--deny=${rule}`));
  edit(dir, "agents/build/implementer.md", (text) => text.replace("model:", "isolation: worktree\nmodel:"));
  const { code, others } = verify(dir);
  deepStrictEqual([code, others], [0, ["untried: Skill(deploy) is denied"]]);
});

Deno.test("verify names the guard's promises when its script is emptied", () => {
  const dir = freshPlugin();
  edit(dir, "hooks/guard.mjs", () => "");
  const { code, others } = verify(dir, [SAMPLE[1]]);
  deepStrictEqual([code, others], [1, [
    "broken: subagents nest 1 layer deep",
    "broken: the guard refuses a pasted report",
  ]]);
});

Deno.test("verify names what a hollowed agent and a lost deny rule promised", () => {
  const dir = freshPlugin();
  edit(dir, "agents/research/investigator.md", (text) => text.replace("\ntools:", "\n<example>\ntools:"));
  edit(dir, "settings/project.json", (text) => text.replace('"Read(**/.env)",', ""));
  const { code, others } = verify(dir);
  deepStrictEqual([code, others], [1, [
    "broken: kit:research:investigator has only Read, Grep and Glob",
    "broken: kit:research:investigator runs on haiku",
    "broken: Read(**/.env) is denied",
    "broken: Read(.env) gets deny (muster.test.yaml:6)",
  ]]);
});

Deno.test("verify ends a session that a hook keeps waiting, and says so", () => {
  const dir = folderWith({
    ".claude-plugin/plugin.json": { name: "slow" },
    "hooks/hooks.json": { hooks: { UserPromptSubmit: [{ hooks: [{ type: "command", command: "sleep 600" }] }] } },
  });
  const { code, stdout } = muster(["verify", dir, "--release", NEWEST, "--timeout", "4"]);
  strictEqual(code, 1);
  match(stdout, /a session with the plugin runs to its end; observed: it hung, and was ended after 4 seconds/);
});

const SHIPPED = {
  ".claude-plugin/plugin.json": { name: "kit" },
  "commands/git/pr.md": "Open one.",
  "skills/notes/SKILL.md": "---\ndescription: Takes notes.\nuser-invocable: false\n---\nNote.",
  ".mcp.json": { mcpServers: { db: { command: "false" } } },
  "output-styles/terse.md": "---\nname: Terse\n---\nAnswer in five words.",
  "output-styles/warm.md": "Greet the reader first.",
};

function hooksOf(event, matcher, ...commands) {
  return { hooks: { [event]: [{ matcher, hooks: commands.map((command) => ({ type: "command", command })) }] } };
}

Deno.test("verify passes skills, commands, an MCP server, output styles and a sound hook", () => {
  const dir = folderWith({ ...SHIPPED, "hooks/hooks.json": hooksOf("PostToolUse", "Edit", "grep -q goodbye # read") });
  const { code, report, others } = verify(dir, SAMPLE, "--strict");
  deepStrictEqual([code, others], [0, []]);
  for (const { verdicts } of report.releases) {
    deepStrictEqual(
      verdicts.map(({ topic }) => topic).join(" "),
      "ids skills skills skills mcp mcp hooks styles styles",
    );
  }
});

Deno.test("verify fails each hook that cannot start, and not one that needs a program which the sandbox lacks", () => {
  const commands = ["bash $R/bad.sh", "sh $R/missing.sh", "$R/plain.sh", "if true; then", "exit 2", "no-such-linter"];
  const dir = folderWith({
    ".claude-plugin/plugin.json": { name: "kit" },
    "bad.sh": "if true; then\n",
    "plain.sh": "true\n",
    "hooks/hooks.json": hooksOf(
      "PreToolUse",
      "Bash",
      ...commands.map((line) => line.replace("$R", "${CLAUDE_PLUGIN_ROOT}")),
    ),
  });
  const { code, others } = verify(dir, [SAMPLE[0], NEWEST]);
  const statuses = ["broken", "broken", "broken", "broken", "broken", "untried"];
  deepStrictEqual([code, others.map((line) => line.split(":")[0])], [1, [...statuses, ...statuses]]);
});
