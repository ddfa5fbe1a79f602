import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { guardFiles, guardHooks } from "../../core/generate/derived/guard.ts";
import { parseTarget } from "../../core/tables/releases/target.ts";

export const START = { hook_event_name: "SessionStart", source: "startup" };

export function spawnOf(type, rest = {}) {
  return { hook_event_name: "PreToolUse", tool_name: "Agent", tool_input: { subagent_type: type }, ...rest };
}

export function setupWith({ target = ">=2.1.85", platforms, ...rest } = {}) {
  return {
    name: "kit",
    target: parseTarget(target, { platforms }),
    deniedAgents: ["kit:banned"],
    roles: [{ id: "kit:worker", description: "Does the work. Use it often." }],
    depth: 1,
    relay: "enforce",
    runtime: "auto",
    ...rest,
  };
}

export function which(program) {
  if (program === "deno") return Deno.execPath();
  return (Deno.env.get("PATH") ?? "").split(delimiter).map((folder) => join(folder, program)).find(existsSync);
}

/** The program and arguments with which a shell runs the command that follows them. */
export function shellStart(shell) {
  return [which(shell), ...shell === "pwsh" ? ["-NoProfile", "-NonInteractive", "-Command"] : ["-c"]];
}

/** A generated guard on disk, without run bits, and a PATH that holds only the given programs and, but for pwsh, `sh`. */
export function installGuard({ programs = ["deno"], shell = "sh", eol = "\n", folder = "my kit's", ...options } = {}) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "guard-")));
  const root = join(top, folder);
  const data = join(top, "plugin data");
  const variables = {
    DOTNET_ROOT: Deno.env.get("DOTNET_ROOT") ?? "",
    PATH: join(top, "bin"),
    HOME: top,
    CLAUDE_PLUGIN_ROOT: root,
    CLAUDE_PLUGIN_DATA: data,
  };
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text.replaceAll("\n", eol));
  };
  const setup = setupWith(options);
  for (const [path, text] of Object.entries(guardFiles(setup))) write(path, text);
  for (const name of ["bin", "project", "plugin data"]) mkdirSync(join(top, name));
  if (shell !== "pwsh") symlinkSync(which(shell), join(top, "bin/sh"));
  for (const program of programs) symlinkSync(which(program), join(top, "bin", program));

  /** Runs an event's hooks as Claude Code does, and gives what they printed. */
  function run(input, { event = input.hook_event_name, env = {}, hooks = guardHooks(setup) } = {}) {
    const matches = ({ matcher }) => !matcher || !input.tool_name || new RegExp(`^(${matcher})$`).test(input.tool_name);
    const results = hooks[event].filter(matches).flatMap((group) => group.hooks).map(
      ({ command, args }) => {
        const expand = (text) =>
          text.replaceAll("${CLAUDE_PLUGIN_ROOT}", root).replaceAll("${CLAUDE_PLUGIN_DATA}", data);
        const [program, ...rest] = args
          ? [join(top, "bin", command), ...args.map(expand)]
          : [...shellStart(shell), command];
        const file = join(top, "input");
        if (!existsSync(program)) return undefined;
        // From a file: when a hook ends before it has read a pipe, Deno's spawnSync gives no result at all.
        writeFileSync(file, typeof input === "string" ? input : JSON.stringify(input));
        return spawnSync("/bin/sh", ["-c", 'exec "$@" <"$0"', file, program, ...rest], {
          cwd: join(top, "project"),
          env: { ...variables, ...env },
          encoding: "utf8",
        });
      },
    ).filter(Boolean);
    return {
      code: Math.max(0, ...results.map(({ status, error }) => error ? 255 : status)),
      stdout: results.map(({ stdout }) => stdout).join(""),
      stderr: results.map(({ stderr }) => stderr).join(""),
    };
  }

  return {
    write,
    run,
    variables,
    state: join(data, "relay-guard"),
    path: (path) => join(root, path),
    [Symbol.dispose]: () => rmSync(top, { recursive: true }),
  };
}

/** A hook's decision. Throws unless the hook ended quietly with 0. */
export function answerOf({ code, stdout, stderr }) {
  if (code !== 0 || stderr !== "") throw new Error(`the hook ended with ${code}: ${stderr}`);
  return stdout === "" ? "pass" : JSON.parse(stdout).hookSpecificOutput.permissionDecision;
}
