import { deepStrictEqual, ok, strictEqual } from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { folderWith } from "./cli.ts";

const agent = (name, tools) => `---\nname: ${name}\ndescription: Works.\ntools: ${tools}\n---\nWork.\n`;
const hook = (command) => ({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } });

/** Starts `check --watch` with a command that starts Muster. `until` waits for a newest result that passes a test. */
export function watching([program, ...launch], cwd, args = []) {
  const child = spawn(program, [...launch, "check", "--watch", "--format", "json", ...args], { cwd });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (text) => output[name] += text);
  const reports = () => (output.stdout.match(/^\{$[^]*?^\}$/gm) ?? []).map((text) => JSON.parse(text));
  const closed = once(child, "close");
  return {
    output,
    reports,
    async until(test) {
      const passes = () => test(reports().at(-1)?.findings.map(({ file }) => file), output.stderr);
      for (let tries = 0; tries < 1200 && child.exitCode === null && !passes(); tries++) await sleep(50);
      ok(passes(), `${test}\n${JSON.stringify(reports().at(-1)?.findings)}\n${output.stderr}`);
    },
    async stop() {
      // After `child.kill`, Deno reports the signal even when the child exits with a code.
      if (child.exitCode === null && !child.signalCode) {
        process.kill(child.pid, Deno.build.os === "windows" ? "SIGTERM" : "SIGINT");
      }
      return (await closed)[0];
    },
  };
}

/** Makes each kind of change under `check --watch`, and holds it to the files that then have findings. */
export async function followsEveryChange(command) {
  const root = folderWith({
    ".gitignore": "built/\n",
    ".claude/agents/a.md": agent("a", "Read"),
    ".claude/settings.json": {},
    "built/other.txt": "",
  });
  const at = (name) => path.join(root, name);
  const write = (name, text) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), text);
  };
  const watch = watching(command, root);
  const shows = (...names) => watch.until((files) => String(files && [...new Set(files)]) === String(names));
  try {
    await shows();
    write(".claude/agents/a.md", agent("a", "Raed"));
    await shows(".claude/agents/a.md");
    for (const tools of ["Read", "Raed"]) {
      write(".claude/agents/a.tmp", agent("a", tools));
      fs.renameSync(at(".claude/agents/a.tmp"), at(".claude/agents/a.md"));
      await (tools === "Read" ? shows() : shows(".claude/agents/a.md"));
    }
    fs.renameSync(at(".claude/agents/a.md"), at(".claude/agents/b.md"));
    await shows(".claude/agents/b.md");
    fs.rmSync(at(".claude/agents"), { recursive: true });
    await shows();
    write(".claude/agents/deep/er/c.md", agent("c", "Raed"));
    await shows(".claude/agents/deep/er/c.md");

    write("muster.yaml", "target: [\n");
    await watch.until((_, stderr) => /error: .*muster\.yaml:\d/.test(stderr));
    write("muster.yaml", "ignore: [.claude/agents]\n");
    await shows();

    const printed = watch.reports().length;
    write("notes.txt", "Nothing that Claude Code loads.");
    await sleep(400);
    write(".claude/settings.json", JSON.stringify(hook('"$CLAUDE_PROJECT_DIR/built/stop.sh"')));
    await shows(".claude/settings.json");
    strictEqual(watch.reports().length, printed + 1);
    write("built/stop.sh", "#!/bin/sh\necho done\n");
    if (Deno.build.os === "windows") return;
    await watch.until(() => watch.reports().at(-1).findings[0]?.rule === "hook-needs-run-bit");
    fs.chmodSync(at("built/stop.sh"), 0o755);
    await shows();
    deepStrictEqual(await watch.stop(), 0);
  } finally {
    await watch.stop();
  }
}
