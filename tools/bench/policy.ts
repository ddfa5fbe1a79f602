import fs from "node:fs";
import path from "node:path";
import { medians, run } from "./measure.ts";

const RULES = 200;
const EXPECTATIONS = 1_000;

/** Rules and a call for each, of the kinds that teams write. Most name one program, which is the worst for an index. */
function policyOf(size: number): Record<"deny" | "ask" | "allow", [rule: string, call: string][]> {
  const policy: ReturnType<typeof policyOf> = { deny: [], ask: [], allow: [] };
  for (let n = 0; n < size / 10; n++) {
    policy.deny.push(
      [`Bash(git job${n} --force*)`, `Bash(git job${n} --force)`],
      [`Bash(git * purge${n} *)`, `Bash(git -C api purge${n} all)`],
      [`Read(services/app${n}/secrets/**)`, `Read(services/app${n}/secrets/key.pem)`],
      [`WebFetch(domain:host${n}.example.com)`, `WebFetch(https://host${n}.example.com/page)`],
      [`mcp__tracker__drop${n}`, `mcp__tracker__drop${n}`],
    );
    policy.ask.push([`Bash(git ship${n}:*)`, `Bash(git add . && git ship${n} now)`]);
    policy.allow.push(
      [`Bash(git job${n} status *)`, `Bash(git job${n} status --short)`],
      [`Bash(make target${n})`, `Bash(make target${n})`],
      [`Edit(services/app${n}/src/**)`, `Edit(services/app${n}/src/main.ts)`],
      [`WebFetch(domain:wiki${n}.example.com)`, `WebFetch(https://wiki${n}.example.com/page)`],
    );
  }
  return policy;
}

/** A plugin with this many rules and as many expectations. JSON is YAML too. */
function pluginWith(size: number, muster: readonly string[], scratch: string): string {
  const folder = fs.mkdtempSync(path.join(scratch, `rules-${size}-`));
  const lists = (column: number): object =>
    Object.fromEntries(Object.entries(policyOf(size)).map(([list, rows]) => [list, rows.map((row) => row[column])]));
  const write = (name: string, value: object): void =>
    fs.writeFileSync(path.join(folder, name), JSON.stringify(value, null, 2));
  write("muster.yaml", { format: 1, name: "kit", target: ">=2.1.85", ...lists(0) });
  write("muster.test.yaml", { format: 1, tests: [lists(1)] });
  run([...muster, "sync", folder]);
  return folder;
}

/** A ratio, with the milliseconds of its two sides. */
export interface Comparison {
  readonly work: string;
  readonly goal: string;
  readonly times: readonly number[];
}

/** How the cost of each command grows with the rules, and what many expectations cost. */
export function measurePolicy(
  muster: readonly string[],
  corpus: string,
  scratch: string,
  env: NodeJS.ProcessEnv,
): Comparison[] {
  const plugins = [RULES * 10, RULES].map((size) => pluginWith(size, muster, scratch));
  const job = (args: string[], codes = [0]) => (): string => run([...muster, ...args], { env }, codes);
  const tenfold = (work: string, times: number[]): Comparison => ({
    work: `ten times the rules, \`${work}\``,
    goal: "at most 11",
    times,
  });
  const reading = (command: string, ...flags: string[]): Comparison =>
    tenfold(command, medians(3, plugins.map((plugin) => job([command, plugin, ...flags], [0, 1]))));
  const applied = medians(
    3,
    plugins.flatMap((plugin) => {
      const project = fs.mkdtempSync(path.join(scratch, "project-"));
      return [[], ["--remove"]].map((flags) => job(["apply", project, plugin, ...flags]));
    }),
  );
  const tested = pluginWith(EXPECTATIONS, muster, scratch);
  return [
    reading("check", "--target=*"),
    reading("compat"),
    reading("sync"),
    tenfold("apply", [applied[0], applied[2]]),
    tenfold("apply --remove", [applied[1], applied[3]]),
    {
      work: "1,000 expectations on all releases against `check` of the corpus",
      goal: "at most 2",
      times: medians(3, [
        job(["test", tested, "--no-hooks", "--target=*"], [0, 1]),
        job(["check", corpus, "--target=*"], [0, 1]),
      ]),
    },
  ];
}
