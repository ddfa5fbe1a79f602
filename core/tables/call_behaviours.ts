import { type Gate, type GateEntry, observed } from "./gates/gate.ts";
import { RELEASES } from "./releases/list.ts";
import { positionOf } from "./releases/release.ts";

/**
 * A way in which releases differ when they decide a call. Unlike other gates it was observed on a sample of releases,
 * so its value is `null` between the last release seen without a change and the first seen with it.
 */
export interface Behaviour extends Gate<boolean | null> {
  /** The same, with each release that was not observed taken to act as the last one before it that was. */
  readonly earlier: Gate<boolean>;
  /** The same, with each taken to act as the next one that was. */
  readonly later: Gate<boolean>;
}

/** `changes` are pairs `A..B`: the value flips after release A, and by release B. It starts as `false`. */
function sampled(summary: string, changes: string): Behaviour {
  const flips = changes.split(" ").map((change, index) => {
    const [last, latest] = change.split("..");
    return { earliest: RELEASES[positionOf(last) + 1], latest, value: index % 2 === 0 };
  });
  const gate = <T>(entries: GateEntry<T>[]): Gate<T | false> => ({
    id: summary,
    summary,
    history: [{ since: RELEASES[0], value: false }, ...entries],
    evidence: observed("permissions/behaviours"),
  });
  return {
    ...gate(flips.flatMap(({ earliest, latest, value }): GateEntry<boolean | null>[] => [
      ...earliest === latest ? [] : [{ since: earliest, value: null }],
      { since: latest, value },
    ])),
    earlier: gate(flips.map(({ latest, value }) => ({ since: latest, value }))),
    later: gate(flips.map(({ earliest, value }) => ({ since: earliest, value }))),
  };
}

const EARLY = "2.1.62..2.1.112";
const LATE = "2.1.112..2.1.358";

/** Each behaviour under the name of its probe in `conformance/calls/behaviours.json`. */
export const BEHAVIOURS = {
  parsesShell: sampled("Commands inside `if` and loops are checked one by one.", EARLY),
  denyInsideAnyForm: sampled("A deny rule reaches a command in a subshell or substitution.", LATE),
  denyPastAssignments: sampled("A deny rule reaches past any variable set before the command.", EARLY),
  denyPastLaunchers: sampled("A deny rule reaches a command that `sudo`, `env` or the like starts.", LATE),
  denyByProgramName: sampled("A deny rule matches a program that is given by its path.", LATE),
  denyIgnoresQuotes: sampled("A deny rule matches whatever the quotes in the command.", LATE),
  denySpansCommands: sampled("A deny rule with `*` is compared with a whole pipeline too.", LATE),
  denyBeforeAsk: sampled("A denied file wins over another that needs approval.", LATE),
  wildcardMatchesBare: sampled("`Bash(make *)` matches `make`.", EARLY),
  moreWrappers: sampled("Rules see through `nice` and `stdbuf`.", EARLY),
  commandWrapper: sampled("Rules see through `command`.", LATE),
  backgroundAllowed: sampled("A command that ends in `&` can be allowed.", `${EARLY} ${LATE}`),
  expandingHereDocumentAllowed: sampled("A here-document with a bare marker can be allowed.", `${EARLY} ${LATE}`),
  expandsHome: sampled("`$HOME` is known.", LATE),
  ownVariablesAllowed: sampled("A variable that the call sets can be used.", `${EARLY} ${LATE}`),
  launchersNeedApproval: sampled("No prefix rule allows `watch` or `find -exec`.", LATE),
  allowRuleCoversWrites: sampled("`Bash(touch *)` allows it in the project.", LATE),
  checksMoreReaders: sampled("The files of `tac` are checked.", LATE),
  checksInputRedirection: sampled("The file after `<` is checked.", LATE),
  checksTee: sampled("The files of `tee` are checked.", LATE),
  cdWithDiscardedOutput: sampled("`cd src && ls 2>/dev/null` needs no approval.", LATE),
  allowedFolderAtTopOnly: sampled("The allow rule `Edit(src/**)` covers only the top `src`.", "2.1.213..2.1.214"),
  readDenyStopsEdit: sampled("A `Read` deny rule stops Edit.", "2.1.207..2.1.208"),
  readDenyStopsWrite: sampled("A `Read` deny rule stops Write.", "2.1.227..2.1.228"),
  domainWildcards: sampled("`*` is a wildcard in a domain.", "2.1.170..2.1.172"),
  bypassProtectsPaths: sampled("Protected paths need approval in bypassPermissions.", `2.1.77..2.1.78 ${LATE}`),
  planUsesClassifier: sampled("In plan mode a classifier takes the place of prompts.", LATE),
} as const;

/** The name of a {@link Behaviour}. */
export type BehaviourName = keyof typeof BEHAVIOURS;
