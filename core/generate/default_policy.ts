import plainTests from "../../templates/policy/plain.test.yaml" with { type: "text" };
import tests from "../../templates/policy/muster.test.yaml" with { type: "text" };
import powerShellTests from "../../templates/policy/powershell.test.yaml" with { type: "text" };
import { bashRuleWildcards } from "../tables/gates/permissions.ts";
import { everyRelease } from "../tables/releases/spans.ts";
import type { Target } from "../tables/releases/target.ts";
import { needsPowerShell } from "./derived/twins.ts";

/** The rules that a new plugin starts with, and the text of their tests. */
export interface DefaultPolicy {
  readonly deny: readonly string[];
  readonly ask: readonly string[];
  readonly tests: string;
}

/** A push, with or without an option such as `-C DIR` before it, that has one of these among its arguments. */
const pushWith = (...words: string[]): string[] =>
  ["git push*", "git -* push*"].flatMap((start) => words.map((word) => `Bash(${start} ${word})`));

/** `.env` files stay unread but for the example, a force push is refused, and one with a lease is asked about. */
export const DEFAULT_POLICY: DefaultPolicy = {
  deny: [
    "Read(**/.env)",
    "Read(**/.env.*)",
    "Read(!**/.env.example)",
    ...pushWith("--force", "--force *", "-f*", "-uf*", "+*"),
  ],
  ask: pushWith("--force-with-lease*"),
  tests,
};

/** For a target whose oldest releases match only the start of a command. */
export const PLAIN_POLICY: DefaultPolicy = {
  deny: [
    "Read(**/.env)",
    "Read(**/.env.*)",
    "Bash(git push --force*)",
    "Bash(git push -f*)",
    "Bash(git push * --force*)",
    "Bash(git push * -f*)",
    "Bash(git push * +*)",
  ],
  ask: [],
  tests: plainTests,
};

/** The best default that every release of a target can hold. */
export function defaultPolicy(target: Target): DefaultPolicy {
  const policy = everyRelease(target, (release) => release.read(bashRuleWildcards)) ? DEFAULT_POLICY : PLAIN_POLICY;
  return needsPowerShell(target) ? { ...policy, tests: `${policy.tests}\n${powerShellTests}` } : policy;
}
