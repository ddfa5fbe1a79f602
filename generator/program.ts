import { VERSION } from "../core/base/mod.ts";
import { RELEASES } from "../core/tables/mod.ts";
import { Command, type CommandModule, examples } from "./command.ts";

/** Each command's summary, and its code, which is loaded only when it runs. */
const COMMANDS: Readonly<Record<string, [summary: string, load: () => Promise<CommandModule>]>> = {
  init: ["write a team plugin: agents, deny rules, limits and a guard hook", () => import("./commands/init.ts")],
  check: ["find what Claude Code ignores or misreads in these files", () => import("./commands/check.ts")],
  agents: ["list the agents that a session gets, release by release", () => import("./commands/agents.ts")],
  can: ["say whether a tool call is allowed, asked about or denied", () => import("./commands/can.ts")],
  inventory: ["list everything that a session gets, and what it does not", () => import("./commands/inventory.ts")],
  test: ["test the policy against muster.test.yaml, on every release", () => import("./commands/test.ts")],
  compat: ["say which releases these files work on, and what differs", () => import("./commands/compat.ts")],
  diff: ["list what an upgrade or downgrade changes for these files", () => import("./commands/diff.ts")],
  explain: ["show one agent's tools, model and hooks, and why", () => import("./commands/explain.ts")],
  context: ["show what the model is told at start-up, and at what cost", () => import("./commands/context.ts")],
  plan: ["estimate the cost of compaction and of subagents", () => import("./commands/plan.ts")],
  gates: ["look up how Claude Code behaves on each release", () => import("./commands/gates.ts")],
  rules: ["list the rules of check, or describe one", () => import("./commands/rules.ts")],
  add: ["add an agent, skill, command, hook or MCP server to a plugin, and sync", () => import("./commands/add.ts")],
  sync: ["regenerate the files that come from muster.yaml and the agents", () => import("./commands/sync.ts")],
  adopt: ["write a muster.yaml for an existing plugin, marketplace or project", () => import("./commands/adopt.ts")],
  apply: ["merge the plugin's deny rules and limits into projects", () => import("./commands/apply.ts")],
  fleet: ["show which projects have which plugin version, and any drift", () => import("./commands/fleet.ts")],
  release: ["check, raise the version, sync, commit and tag", () => import("./commands/release.ts")],
  doctor: ["check that the rules and the guard are in effect on this machine", () => import("./commands/doctor.ts")],
  verify: ["test the plugin on real releases, in a sandbox", () => import("./commands/verify.ts")],
  lsp: ["run the language server, which shows the findings of check in an editor", () => import("./commands/lsp.ts")],
  "on-edit": ["give Claude the findings of each file that it edits", () => import("./commands/on-edit.ts")],
  completion: ["print the completion script for bash, zsh or fish", () => import("./commands/completion.ts")],
};

/** The command line. Only the command that `args` name is defined in full; without `args`, all are. */
export async function buildProgram(args?: readonly string[], loaded?: CommandModule): Promise<Command> {
  const program = new Command("muster")
    .description("Generates a team's Claude Code plugin and says what it will do on every release the team runs.")
    .version(
      `${VERSION} (knows Claude Code up to ${RELEASES.at(-1)})`,
      "-V, --version",
      "print the version, and the newest known release",
    )
    .showHelpAfterError("(add --help for usage)")
    .addHelpText("after", examples("init", 'check team-kit --target "last 30"'))
    .exitOverride();
  const wanted = args?.[0] === "help" ? args[1] : args?.[0];
  for (const [name, [summary, load]] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (!args || name === wanted) (loaded ?? await load()).define(command, buildProgram);
  }
  return program;
}
