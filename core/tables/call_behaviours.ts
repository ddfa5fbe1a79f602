import { once } from "../base/once.ts";
import { type Gate, type GateEntry, observed } from "./gates/gate.ts";
import { RELEASES } from "./releases/list.ts";
import { positionOf } from "./releases/release.ts";

/**
 * A way in which releases differ when they decide a call. Unlike that of other gates, a change may not be bisected
 * yet: its value is then `null` between the last release seen without the change and the first seen with it.
 */
export interface Behaviour extends Gate<boolean | null> {
  /** The same, with each release that was not observed taken to act as the last one before it that was. */
  readonly earlier: Gate<boolean>;
  /** The same, with each taken to act as the next one that was. */
  readonly later: Gate<boolean>;
}

/** The flips of a behaviour, as {@link sampled} takes them. */
interface Sample {
  readonly summary: string;
  readonly first: boolean;
  readonly changes: string;
}

/** `changes` are pairs `A..B`: the value, which starts as `first`, flips after release A and by release B. */
function sampled(summary: string, first: boolean, changes: string): Sample {
  return { summary, first, changes };
}

/** The behaviour with this name. Its gates are made on first use, since most runs read few. */
export function behaviour(name: BehaviourName): Behaviour {
  return gatesOf(BEHAVIOURS[name]);
}

const gatesOf = once(({ summary, first, changes }: Sample): Behaviour => {
  const flips = changes.split(" ").filter(Boolean).map((change, index) => {
    const [last, latest] = change.split("..");
    return { earliest: RELEASES[positionOf(last) + 1], latest, value: first !== (index % 2 === 0) };
  });
  const gate = <T>(entries: GateEntry<T>[]): Gate<T | boolean> => ({
    id: summary,
    summary,
    history: [{ since: RELEASES[0], value: first }, ...entries],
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
});

/** Each behaviour under the name of its probe in `conformance/calls/`. */
export const BEHAVIOURS = {
  parsesShell: sampled(
    "The commands in an `if`, a loop or a quoted substitution are checked one by one.",
    false,
    "2.1.88..2.1.89",
  ),
  backgroundAllowed: sampled("A command that ends in `&` can be allowed.", false, "2.1.88..2.1.89 2.1.191..2.1.193"),
  commentAllowed: sampled("A command with a comment after it can be allowed.", false, "2.1.88..2.1.89"),
  braceExpansionAllowed: sampled("A command with `{a,b}` can be allowed.", true, "2.1.50..2.1.51"),
  escapedSpaceAllowed: sampled("A command with a backslash before a space can be allowed.", true, "2.1.45..2.1.47"),
  quotedFlagAllowed: sampled("A command with a flag in quotes can be allowed.", false, "2.1.88..2.1.89"),
  quotedCommentAllowed: sampled(
    "A quoted line that starts with `#` can be allowed.",
    true,
    "2.1.63..2.1.64 2.1.64..2.1.67 2.1.68..2.1.69",
  ),
  inputRedirectionAllowed: sampled("A command with `< file` can be allowed.", false, "2.1.88..2.1.89"),
  bareHereDocumentAllowed: sampled(
    "A rule for a whole command allows it with a here-document whose marker is not quoted.",
    false,
    "2.1.88..2.1.89 2.1.116..2.1.117",
  ),
  hereDocumentNeedsNoRule: sampled("A here-document leaves `cat` read-only.", false, "2.1.88..2.1.89"),
  unknownVariableAllowed: sampled("A command with any variable can be allowed.", true, "2.1.88..2.1.89"),
  homeAllowed: sampled("`$HOME` is replaced by its value.", false, "2.1.162..2.1.163"),
  assignmentNeedsNoRule: sampled("Setting a variable needs no rule.", false, "2.1.88..2.1.89"),
  pathAssignmentAllowed: sampled("Setting `PATH` needs no rule either.", false, "2.1.88..2.1.89 2.1.131..2.1.132"),
  ownVariableAllowed: sampled(
    "A variable that the call sets to plain text is replaced by it.",
    false,
    "2.1.88..2.1.89 2.1.310..2.1.311",
  ),
  loopVariableAllowed: sampled(
    "A loop's variable may stand amid quoted text.",
    false,
    "2.1.88..2.1.89 2.1.162..2.1.163",
  ),
  openPathAllowed: sampled(
    "A path with a substitution or variable amid quoted text is not checked.",
    false,
    "2.1.88..2.1.89 2.1.159..2.1.160",
  ),
  wildcardMatchesBare: sampled("`Bash(make *)` matches `make`.", false, "2.1.71..2.1.72"),
  wildcardSpansLines: sampled("`*` in a Bash rule matches a line break.", false, "2.1.71..2.1.72"),
  allowIgnoresQuotes: sampled(
    "An allow rule matches whatever the quotes and spaces between words.",
    true,
    "2.1.88..2.1.89",
  ),
  harmlessVariables: sampled("Allow rules see past `NODE_ENV=test` and the like.", false, "2.1.5..2.1.6"),
  moreHarmlessVariables: sampled("Allow rules see past `CI=1` and the like.", false, "2.1.96..2.1.97"),
  firstWrappers: sampled("Rules see through `timeout`, `time` and `nohup`.", false, "2.1.5..2.1.6"),
  moreWrappers: sampled(
    "Rules see through `stdbuf`, a bare `nice` and the flags of `timeout`.",
    false,
    "2.1.80..2.1.81",
  ),
  commandWrapper: sampled("Rules see through `command`.", false, "2.1.126..2.1.128"),
  xargsWrapper: sampled("Rules see through `xargs` without flags.", false, "2.1.38..2.1.39"),
  xargsMayWrite: sampled(
    "With an `Edit` deny rule, `Bash(rm:*)` still allows `xargs rm`.",
    false,
    "2.1.38..2.1.39 2.1.346..2.1.347",
  ),
  sourceAllowed: sampled("A prefix rule allows `source`, `eval` and the like.", true, "2.1.88..2.1.89"),
  watchAllowed: sampled("A prefix rule allows `watch`, `setsid`, `ionice` and `flock`.", true, "2.1.112..2.1.113"),
  findActionsAllowed: sampled("`Bash(find:*)` allows `-exec` and `-delete`.", true, "2.1.112..2.1.113"),
  findGlobAllowed: sampled("`Bash(find:*)` allows a pattern outside quotes.", true, "2.1.143..2.1.144"),
  awkProgramIsNoPath: sampled("The program of `awk` is not taken for a path.", false, "2.1.96..2.1.97"),
  awkSystemAllowed: sampled(
    "`Bash(awk:*)` allows `system()` and `-f`.",
    true,
    "2.1.63..2.1.64 2.1.64..2.1.67 2.1.68..2.1.69 2.1.88..2.1.89 2.1.195..2.1.196",
  ),
  filesBesideOtherCode: sampled(
    "The files of a call are checked although one of its commands can run other code.",
    true,
    "2.1.88..2.1.89 2.1.308..2.1.309",
  ),
  filesAfterJqFile: sampled(
    "The files of a call are checked although it starts with a `jq` that opens further files.",
    true,
    "2.1.38..2.1.39 2.1.308..2.1.309",
  ),
  denyPastAssignments: sampled(
    "Deny and ask rules reach past any variable that is set before the command.",
    false,
    "2.1.71..2.1.72",
  ),
  denyPastLaunchers: sampled(
    "A deny rule reaches a command that `sudo`, `env` or the like starts.",
    false,
    "2.1.112..2.1.113",
  ),
  denyBetweenLaunchers: sampled("A deny rule for `sudo` matches `env sudo ls`.", false, "2.1.339..2.1.340"),
  seesPastQuotedBrackets: sampled(
    'Rules match a command with a word such as `"print(1)"`.',
    true,
    "2.1.63..2.1.64 2.1.64..2.1.67 2.1.68..2.1.69 2.1.71..2.1.72",
  ),
  seesPastEscapedOperator: sampled(
    "Rules match the commands of a call that has `\\;`.",
    true,
    "2.1.62..2.1.63 2.1.88..2.1.89",
  ),
  seesPastHeading: sampled(
    "Rules match the commands beside one whose message has a line that starts with `#`.",
    true,
    "2.1.52..2.1.53 2.1.70..2.1.71",
  ),
  denyPastXargsFlags: sampled("A deny rule reaches past the flags of `xargs`.", false, "2.1.337..2.1.339"),
  denyByProgramName: sampled("A deny rule matches a program that is given by its path.", false, "2.1.308..2.1.309"),
  denyIgnoresQuotes: sampled(
    "A deny rule matches whatever the quotes and spaces between words.",
    true,
    "2.1.88..2.1.89 2.1.318..2.1.319",
  ),
  denyIgnoresQuotedName: sampled(
    "A deny rule matches a program whose name is quoted or escaped.",
    true,
    "2.1.88..2.1.89 2.1.133..2.1.136",
  ),
  denySpansCommands: sampled(
    "A deny rule with `*` is also compared with a whole pipeline or list.",
    true,
    "2.1.6..2.1.7 2.1.252..2.1.257",
  ),
  denyAtStartOfUnchecked: sampled(
    "A deny rule matches the start of a call that cannot be checked command by command.",
    false,
    "2.1.88..2.1.89",
  ),
  denyInUnchecked: sampled(
    "A deny rule matches every command of a call that cannot be checked command by command.",
    false,
    "2.1.159..2.1.160",
  ),
  denyInSubstitution: sampled("A deny rule also matches inside substitutions and blocks.", false, "2.1.252..2.1.257"),
  denyInSubshell: sampled("The commands of a subshell are checked against deny rules.", false, "2.1.252..2.1.257"),
  filesInSubshell: sampled("The files of a subshell are checked against deny rules.", false, "2.1.308..2.1.309"),
  filesAfterCdInSubshell: sampled("So are those that it names after `cd`.", false, "2.1.337..2.1.339"),
  denyBeforeCdAndGit: sampled(
    "Rules are applied to a call that changes directory and runs git.",
    true,
    "2.1.62..2.1.63 2.1.191..2.1.193",
  ),
  denyBeforeSeveralCds: sampled("Rules are applied to a call that changes directory twice.", false, "2.1.252..2.1.257"),
  askPastLaunchers: sampled(
    "An ask rule reaches a command that `sudo`, `env` or the like starts.",
    false,
    "2.1.112..2.1.113",
  ),
  askByProgramName: sampled("An ask rule matches a program that is given by its path.", false, "2.1.308..2.1.309"),
  askIgnoresQuotes: sampled(
    "An ask rule matches whatever the quotes and spaces between words.",
    true,
    "2.1.88..2.1.89 2.1.318..2.1.319",
  ),
  cdAndGitAllowed: sampled("A call may change directory and run git.", true, "2.1.62..2.1.63"),
  cdToSameFolder: sampled("Any `cd` to the working directory counts as none.", true, "2.1.62..2.1.63 2.1.114..2.1.116"),
  cdWithDiscardedOutput: sampled("A call may change directory and redirect to `/dev/null`.", false, "2.1.206..2.1.207"),
  denyFollowsCd: sampled(
    "A path after `cd` is checked against deny rules from the new directory too.",
    false,
    "2.1.258..2.1.259",
  ),
  readAfterCdAllowed: sampled(
    "With a `Read` deny rule, a command may still read a relative path after `cd`.",
    true,
    "2.1.252..2.1.257",
  ),
  allowRuleCoversWrites: sampled(
    "`Bash(touch:*)` and the like allow a write inside the working directories.",
    true,
    "2.1.1..2.1.2 2.1.128..2.1.129",
  ),
  checksMoreReaders: sampled(
    "The files of `tac`, `rev`, `fold`, `cmp` and the like are checked.",
    false,
    "2.1.252..2.1.257",
  ),
  checksEgrep: sampled("The files of `egrep` and `fgrep` are checked.", false, "2.1.252..2.1.257"),
  checksGitFiles: sampled("The files of `git diff` and `git grep` are checked.", false, "2.1.258..2.1.259"),
  checksInputRedirection: sampled("The file after `<` is checked.", false, "2.1.252..2.1.257"),
  checksTee: sampled("The files of `tee` are checked.", false, "2.1.268..2.1.269"),
  readDenyStopsCopy: sampled("A `Read` deny rule applies to the source of `cp`.", false, "2.1.252..2.1.257"),
  readDenyStopsMove: sampled("A `Read` deny rule applies to the source of `mv`.", false, "2.1.252..2.1.257"),
  readDenyStopsSed: sampled("A `Read` deny rule applies to every file of `sed`.", false, "2.1.252..2.1.257"),
  editDenyStopsCopy: sampled("An `Edit` deny rule applies to the source of `cp`.", true, "2.1.325..2.1.326"),
  denyBeforeCopyFlags: sampled("Deny rules apply to `cp` and `mv` with a flag.", false, "2.1.252..2.1.257"),
  denyBeforeOtherFiles: sampled(
    "A denied file wins over an earlier one that needs approval.",
    false,
    "2.1.252..2.1.257",
  ),
  denyBeforeRedirection: sampled(
    "A denied file wins over a redirection that needs approval.",
    true,
    "2.1.88..2.1.89 2.1.252..2.1.257",
  ),
  traversalAllowed: sampled("A path may have `..` after a folder's name.", true, "2.1.159..2.1.160"),
  denyBeforeTraversal: sampled(
    "Deny rules apply to a path with `..` after a folder's name.",
    true,
    "2.1.159..2.1.160 2.1.266..2.1.267",
  ),
  readOnlyGlobs: sampled(
    "A pattern outside quotes leaves `ls`, `cat` and `grep` read-only.",
    false,
    "2.1.110..2.1.111",
  ),
  readOnlyWithVariables: sampled("A harmless variable before a command leaves it read-only.", false, "2.1.88..2.1.89"),
  readOnlyWithTimeout: sampled("`timeout` leaves a command read-only.", false, "2.1.318..2.1.319"),
  readOnlyWithDollar: sampled("A quoted `$` or `{1,2}` leaves `grep` and the like read-only.", true, "2.1.68..2.1.69"),
  readOnlyWithOperators: sampled(
    "Quoted operators leave `echo`, `cat` and the like read-only.",
    false,
    "2.1.88..2.1.89",
  ),
  readOnlyTextTools: sampled(
    "`seq`, `printf`, `test`, `expr`, `cmp` and the like are read-only.",
    false,
    "2.1.70..2.1.71",
  ),
  readOnlyProcessTools: sampled("`pgrep`, `lsof`, `ss`, `tput` and `fd` are read-only.", false, "2.1.71..2.1.72"),
  readOnlyBrackets: sampled("`[` and `[[` are read-only.", false, "2.1.97..2.1.98"),
  readOnlyEgrep: sampled("`egrep` and `fgrep` are read-only.", false, "2.1.97..2.1.98"),
  readOnlyNodeVersion: sampled("`node --version` is read-only.", false, "2.1.71..2.1.72"),
  readOnlyPackageLists: sampled("`npm list` and `pip list` are read-only.", true, "2.1.68..2.1.69"),
  readOnlyRemoteShow: sampled("`git remote show NAME` is read-only.", true, "2.1.138..2.1.139"),
  readOnlyLsRemote: sampled("`git ls-remote NAME` is read-only.", true, "2.1.138..2.1.139"),
  readOnlyPyright: sampled("`pyright` is read-only.", false, "2.1.26..2.1.27 2.1.289..2.1.290"),
  readOnlyGetconf: sampled("`getconf` is read-only.", false, "2.1.70..2.1.71 2.1.138..2.1.139"),
  readOnlyInfo: sampled("`info` is read-only.", true, "2.1.133..2.1.136"),
  readOnlyGitPlumbing: sampled(
    "`git rev-parse`, `git rev-list`, `git merge-base` and the like are read-only.",
    false,
    "2.1.22..2.1.23",
  ),
  readOnlyTree: sampled("`tree` is read-only.", false, "2.1.31..2.1.32"),
  readOnlyDocker: sampled("`docker logs` and `docker inspect` are read-only.", false, "2.1.31..2.1.32"),
  xargsMayRead: sampled(
    "With a `Read` deny rule, `xargs grep` and the like are still read-only.",
    true,
    "2.1.252..2.1.257",
  ),
  xargsMayCount: sampled("With a `Read` deny rule, `xargs wc` is still read-only.", true, "2.1.346..2.1.347"),
  cutDelimiterIsNoPath: sampled("The delimiter of `cut` is not taken for a path.", false, "2.1.96..2.1.97"),
  allowedFolderAtAnyDepth: sampled(
    "The allow rule `Edit(gen/**)` covers a `gen` folder at any depth.",
    true,
    "2.1.212..2.1.213",
  ),
  anchorAloneMatches: sampled("`~/**` and `/**` match every path below their folder.", false, "2.1.132..2.1.133"),
  rootAloneMatches: sampled("`//**` matches every path.", true, "2.1.62..2.1.63 2.1.132..2.1.133"),
  denyInAddedFolders: sampled(
    "A deny rule with a relative pattern applies inside added directories too.",
    false,
    "2.1.323..2.1.324",
  ),
  exceptionsCrossFiles: sampled(
    "A rule that starts with `!` also takes paths out of the rules of weaker settings files.",
    true,
    "2.1.268..2.1.269",
  ),
  readDenyStopsEdit: sampled("A `Read` deny rule stops Edit.", false, "2.1.207..2.1.208"),
  readDenyStopsWrite: sampled("A `Read` deny rule stops Write.", false, "2.1.227..2.1.228"),
  protectsHusky: sampled("`.husky` is protected.", false, "2.1.89..2.1.90"),
  protectsBuildFiles: sampled(
    "`.npmrc`, `.devcontainer` and other files that can run code are protected.",
    false,
    "2.1.159..2.1.160",
  ),
  domainWildcards: sampled(
    "`*` is a wildcard in a domain, whose case and closing dot do not matter.",
    false,
    "2.1.170..2.1.172",
  ),
  rulesBeforePreapproved: sampled("Rules apply to the preapproved documentation sites.", false, "2.1.161..2.1.162"),
  plainSkillAllowed: sampled(
    "A skill that grants no tools and has no hooks needs no rule.",
    false,
    "2.1.18..2.1.19 2.1.140..2.1.141 2.1.143..2.1.144",
  ),
  skillSpaceWildcard: sampled(
    "`Skill(name *)` matches the skills that start with the name.",
    false,
    "2.1.138..2.1.139",
  ),
  bypassProtectsPaths: sampled(
    "Protected paths need approval in bypassPermissions mode.",
    false,
    "2.1.77..2.1.78 2.1.123..2.1.124",
  ),
  bypassProtectsCommandPaths: sampled(
    "So do those that a command writes to.",
    false,
    "2.1.81..2.1.83 2.1.123..2.1.124",
  ),
  bypassStopsRemoval: sampled(
    "Removing a critical path needs approval in bypassPermissions mode.",
    false,
    "2.1.114..2.1.116",
  ),
  bypassStopsVariableRemoval: sampled(
    "Removing a pattern right under a variable, or inside a call that cannot be checked, needs approval in every mode.",
    false,
    "2.1.140..2.1.141",
  ),
  bypassKeepsAskRules: sampled(
    "An ask rule with a pattern holds in bypassPermissions mode.",
    false,
    "2.1.44..2.1.45",
  ),
  askHoldsAgainstWholeTool: sampled(
    "An ask rule for a command holds against a rule that allows the tool.",
    false,
    "2.1.44..2.1.45 2.1.62..2.1.63 2.1.72..2.1.73",
  ),
  askHoldsInPipelines: sampled(
    "An ask rule holds against either for a command in a pipeline.",
    false,
    "2.1.96..2.1.97",
  ),
  askHoldsBesideOthers: sampled(
    "An ask rule holds against either when another command of the call needs approval too.",
    false,
    "2.1.44..2.1.45 2.1.68..2.1.69 2.1.96..2.1.97",
  ),
  askHoldsWithFiles: sampled(
    "An ask rule holds against either when a file of the call needs approval too.",
    false,
    "2.1.68..2.1.69",
  ),
  askAtStartOfUnchecked: sampled(
    "An ask rule matches the start of a call that cannot be checked command by command.",
    false,
    "2.1.159..2.1.160",
  ),
  askInUnchecked: sampled(
    "An ask rule matches every command of a call that cannot be checked command by command.",
    false,
    "2.1.252..2.1.257",
  ),
  askInSubshell: sampled("The commands of a subshell are checked against ask rules.", false, "2.1.252..2.1.257"),
  planAllowsEdits: sampled("An allow rule lets an edit through in plan mode.", true, "2.1.133..2.1.136"),
  planAllowsMcp: sampled("An allow rule lets an MCP tool through in plan mode.", true, "2.1.197..2.1.198"),
  planUsesClassifier: sampled(
    "In plan mode, auto mode's classifier takes the place of prompts where it is available.",
    false,
    "2.1.197..2.1.198 2.1.211..2.1.212 2.1.217..2.1.218",
  ),
  denyBeforeToolAsk: sampled(
    "A deny rule with a pattern wins over an ask rule for the whole tool.",
    false,
    "2.1.212..2.1.213",
  ),
  removalHoldsAgainstRules: sampled(
    "Removing a critical path needs approval even when all of Bash is allowed.",
    false,
    "2.1.114..2.1.116",
  ),
  backgroundHoldsAgainstRules: sampled(
    "`&` needs approval even when all of Bash is allowed.",
    false,
    "2.1.191..2.1.193",
  ),
  protectionHoldsAgainstRules: sampled(
    "Protected paths need approval even when the whole tool is allowed.",
    false,
    "2.1.77..2.1.78",
  ),
  acceptEditsMoves: sampled("acceptEdits mode allows `mv`.", true, "2.1.339..2.1.340"),
  acceptEditsPrintsWithSed: sampled("`sed -n` stays read-only in acceptEdits mode.", false, "2.1.175..2.1.176"),
  removesWorkingFolder: sampled(
    "The working directory and its parents are not critical paths for `rm`.",
    true,
    "2.1.150..2.1.152",
  ),
  acceptEditsWrapped: sampled(
    "acceptEdits mode allows a file command behind a wrapper or a harmless variable.",
    false,
    "2.1.96..2.1.97",
  ),
  formerSitesPreapproved: sampled("`go.dev` and a few other sites are preapproved too.", true, "2.1.231..2.1.232"),
  powerShellIgnoresExtension: sampled(
    "A PowerShell rule takes `git.exe` and `git` for one program.",
    false,
    "2.1.84..2.1.120",
  ),
  powerShellChecksForms: sampled(
    "No PowerShell rule with a pattern allows a variable, a pattern in a path, or `cd` before a command.",
    false,
    "2.1.84..2.1.120",
  ),
  powerShellChecksPipedPaths: sampled(
    "A cmdlet that reads files needs approval when it gets its input from a pipe.",
    false,
    "2.1.120..2.1.153",
  ),
  powerShellChecksGitFiles: sampled("In PowerShell, the files of `git diff` are checked.", false, "2.1.294..2.1.358"),
  readOnlyGetProcess: sampled("`Get-Process` and `Get-Service` are read-only.", true, "2.1.120..2.1.240"),
  hookConditionMissesPowerShell: sampled(
    "A hook's `if` with a pattern matches no PowerShell call.",
    true,
    "2.1.120..2.1.143",
  ),
  driveLetterRules: sampled("On Windows, a path rule may start with a drive letter.", false, "2.1.120..2.1.240"),
  ruleFolderIgnoresCase: sampled(
    "On Windows, a rule matches a path that spells the rule's starting folder in another case.",
    false,
    "2.1.153..2.1.240",
  ),
} as const;

/** The name of a {@link Behaviour}. */
export type BehaviourName = keyof typeof BEHAVIOURS;
