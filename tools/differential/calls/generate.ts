import { parseCall, type ToolCall } from "../../../core/model/permissions/call.ts";
import { callBatches } from "../../../core/queries/verify/call_probe.ts";
import type { Setup } from "../../../core/queries/verify/run.ts";
import { Random } from "../../random.ts";
import * as words from "./vocabulary.ts";

/** A policy, and the calls to make under it. */
export interface CallTrial {
  readonly setup: Setup;
  readonly calls: readonly ToolCall[];
}

type Doing = typeof words.DOING[number];
type Rule = readonly [list: string, text: string];

const LAYERS = [
  [6, "project/.claude/settings.json"],
  [1, "project/.claude/settings.local.json"],
  [2, "home/.claude/settings.json"],
  [1, "managed/managed-settings.json"],
] as const;
const MODES = [[14, "default"], [3, "acceptEdits"], [1, "dontAsk"], [2, "bypassPermissions"]] as const;
const MESSAGE = `"$(cat <<'EOF'\nFix the parser\n\n## Why\nIt dropped the last line.\nEOF\n)"`;

/** A policy as a team writes it, with `count` calls as a model makes them. */
export function generateTrial(seed: number, count: number): CallTrial {
  const random = new Random(seed);
  const named = random.shuffled(words.DOING).slice(0, random.between(10, 26));
  const setup = { mode: random.weighted(MODES), files: { ...projectFiles(), ...settingsFiles(random, named) } };
  const calls = Array.from({ length: count }, (_, index) => parseCall(callText(random, named, index)));
  return { setup, calls: callBatches(calls)[0] };
}

function projectFiles(): Record<string, string> {
  const place = (path: string): string =>
    /^(?:~|\.\.)\//.test(path) ? path.replace("~", "home").replace("../", "") : `project/${path}`;
  return {
    ...Object.fromEntries(words.FILES.map((path) => [place(path), "text\n"])),
    "project/.claude/skills/review/SKILL.md": "---\ndescription: Reviews.\n---\nReview.",
    "project/.claude/skills/deploy/SKILL.md": "---\ndescription: Deploys.\nallowed-tools: Bash(ship)\n---\nDeploy.",
    "project/.claude/agents/tester.md": "---\nname: tester\ndescription: Tests.\n---\nTest.",
  };
}

function settingsFiles(random: Random, named: readonly Doing[]): Record<string, unknown> {
  const list = (allow: number, ask: number, deny: number): string =>
    random.weighted([[allow, "allow"], [ask, "ask"], [deny, "deny"]]);
  const some = <T>(items: readonly T[], most: number): T[] => random.shuffled(items).slice(0, random.between(0, most));
  const rules: Rule[] = [
    ...named.flatMap((doing) => commandRules(random, doing, list(6, 1, 3))),
    ...some(["ls", "cat", "grep", "find", "echo", "git diff", "git log", "sed", "awk", "jq", "tee", "env", "git"], 5)
      .map((start): Rule => [list(10, 1, 1), `Bash(${start}${random.pick([":*", " *"])})`]),
    ...some(words.READ_PATTERNS, 6).map((pattern): Rule => [list(1, 1, 8), `Read(${pattern})`]),
    ...some(words.EDIT_PATTERNS, 6).map((
      pattern,
    ): Rule => [list(5, 1, 4), `${random.chance(0.1) ? "Write" : "Edit"}(${pattern})`]),
    ...some([...words.HOSTS, "*.example", "*.api.example"], 3).map((
      host,
    ): Rule => [list(3, 1, 2), `WebFetch(domain:${host})`]),
    ...some([...words.MCP_TOOLS, "mcp__github", "mcp__db__*", "mcp__github__get_*"], 3).map((
      tool,
    ): Rule => [list(3, 1, 2), tool]),
    ...some(["Skill(deploy)", "Skill(review)", "Task(tester)", "Agent(tester)"], 2).map((
      text,
    ): Rule => [list(1, 0, 2), text]),
    ...["Bash", "Read", "Edit", "Write", "WebFetch"].filter(() => random.chance(0.08)).map((
      tool,
    ): Rule => ["allow", tool]),
  ];
  const files: Record<string, { permissions: Record<string, string[]> }> = {};
  if (random.chance(0.3)) files[LAYERS[0][1]] = { permissions: { additionalDirectories: ["../shared"] } };
  for (const [list, text] of rules) {
    const { permissions } = files[random.weighted(LAYERS)] ??= { permissions: {} };
    (permissions[list] ??= []).push(text);
  }
  return files;
}

/** A rule for a command, and sometimes a stricter one for a use of it. */
function commandRules(random: Random, [start, ...endings]: Doing, list: string): Rule[] {
  const plain = endings.filter((ending) => ending && !/[A-Z]{3}|["'*]/.test(ending));
  const use = plain.length > 0 ? `${start} ${random.pick(plain)}` : start;
  const flag = use.split(" ").find((word) => word.startsWith("-"));
  const narrow = (): string =>
    random.weighted([[3, `${use}:*`], [2, `${use} *`], [2, `${use}*`], [2, use], [
      flag ? 2 : 0,
      `${start.split(" ")[0]} *${flag}*`,
    ]]);
  const broad = random.weighted([[5, `${start}:*`], [4, `${start} *`], [1, `${start}*`], [2, narrow()]]);
  const exception = list === "allow" && random.chance(0.35);
  return [
    [list, `Bash(${broad})`],
    ...exception ? [[random.pick(["deny", "deny", "ask"]), `Bash(${narrow()})`] as const] : [],
  ];
}

function callText(random: Random, named: readonly Doing[], index: number): string {
  return random.weighted<() => string>([
    [78, () => `Bash(${filledIn(random, commandLine(random, named))})`],
    [8, () => `Read(${random.pick(words.FILES)})`],
    [9, () => `${random.pick(["Write", "Edit"])}(${random.pick(words.NEW_FILES).replace("N", `${index}`)})`],
    [2, () => `WebFetch(https://${random.pick(words.HOSTS)}/page)`],
    [2, () => random.pick(words.MCP_TOOLS)],
    [1, () => random.pick(["Skill(review)", "Skill(deploy)", "Agent(tester)"])],
  ])();
}

function commandLine(random: Random, named: readonly Doing[]): string {
  const look = (): string => random.pick(words.LOOKING);
  const act = (): string => {
    const [start, ...endings] = random.pick(random.chance(0.75) ? named : words.DOING);
    return `${start} ${random.pick(endings)}`.trim();
  };
  const any = (): string => random.chance(0.45) ? look() : act();
  const filter = (): string => random.pick(words.FILTERS);
  return random.weighted<() => string>([
    [44, any],
    [9, () => `${any()} && ${any()}`],
    [2, () => `${any()} && ${any()} && ${any()}`],
    [3, () => `${any()}; ${any()}`],
    [1, () => `${any()}\n${any()}`],
    [2, () => `${any()} || ${random.pick(["true", "echo failed"])}`],
    [8, () => `${any()} | ${filter()}`],
    [4, () => `${act()} 2>&1 | ${filter()}`],
    [6, () => `cd ${random.pick(["DIR", "DIR", "/case/project"])} && ${any()}`],
    [3, () => `${any()} ${random.pick(["2>/dev/null", "2>&1", "> /dev/null 2>&1"])}`],
    [
      3,
      () =>
        `${any()} ${random.pick([">", ">>"])} ${
          random.pick(["out.txt", "/tmp/out.log", "docs/out.md", "dist/out.txt", ".env"])
        }`,
    ],
    [3, () => `${random.pick(["NODE_ENV=test", "CI=true", "DEBUG=1", "PYTHONPATH=src", "RUST_LOG=debug"])} ${act()}`],
    [3, () => `${random.pick(["timeout 60", "time", "nohup", "nice -n 10", "env CI=1", "sudo"])} ${act()}`],
    [1, () => `(cd DIR && ${any()})`],
    [1, () => `${act()} ${random.pick(['"$TARGET"', "$(git rev-parse HEAD)", '"$(pwd)/out"', "$HOME/out"])}`],
    [1, () => `echo "Result: $(${look()})"`],
    [1, () => `for f in DIR/*; do ${random.pick(['echo "$f"', 'wc -l "$f"', act()])}; done`],
    [1, () => `if [ -f FILE ]; then ${any()}; fi`],
    [1, () => `cat > ${random.pick(["src/made.ts", "notes.md", "/tmp/made.py"])} <<'EOF'\nline one\nline two\nEOF`],
    [
      1,
      () =>
        random.pick([
          `${act()} &`,
          `bash -c '${act().replaceAll("'", "")}'`,
          `export CI=1 && ${act()}`,
          `${act()} < FILE`,
        ]),
    ],
  ])();
}

function filledIn(random: Random, line: string): string {
  const choices: Record<string, readonly string[]> = {
    FILE: [...words.FILES, ...words.FILES.slice(0, 8), ...words.FILES.slice(0, 8)],
    DIR: words.FOLDERS,
    WORD: ["TODO", "import", "error", "useState"],
    TEXT: ['"fix: handle empty input"', "'user id'", '"TODO"', '"add tests (part 2)"'],
    MESSAGE: [MESSAGE],
  };
  return line.replace(/\b(?:FILE|DIR|WORD|TEXT|MESSAGE)\b/g, (name) => random.pick(choices[name]));
}
