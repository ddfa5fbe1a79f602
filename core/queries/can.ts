import { UsageError } from "../base/errors.ts";
import { displayPath } from "../base/path.ts";
import { code, listed } from "../base/text.ts";
import { preToolHandlers } from "../model/hooks/invocation.ts";
import { handlersForCall, type MatchingHandler } from "../model/hooks/matching.ts";
import { parseCall, type ToolCall } from "../model/permissions/call.ts";
import { type CallDecision, type Caller, circumstancesOf, decideCall } from "../model/permissions/decide.ts";
import { callOnMachine, inPowerShell } from "../model/permissions/shell_in_use.ts";
import { unappliedRules } from "../model/permissions/unapplied_rules.ts";
import { type Decision, headlessNotes } from "../model/permissions/verdict.ts";
import { reachesHooks } from "../model/permissions/with_hooks.ts";
import { describeHandler } from "../model/session/effective/hooks.ts";
import { shellOffer } from "../model/session/effective/shells.ts";
import type { SessionOptions } from "../model/session/options.ts";
import { resolveSession, type Session } from "../model/session/session.ts";
import { variableIn } from "../model/session/effective/context.ts";
import { setting } from "../model/settings/settings.ts";
import { Entry } from "../source/entry.ts";
import type { Source } from "../source/source.ts";
import { autoModeByDefault } from "../tables/gates/agent_fields.ts";
import { POWERSHELL_VARIABLE } from "../tables/gates/windows.ts";
import { MANUAL_MODE, PERMISSION_MODES } from "../tables/permission_modes.ts";
import type { Where } from "../tables/releases/platforms.ts";
import type { Release } from "../tables/releases/release.ts";
import { flattened, type ReleaseRange, spans } from "../tables/releases/spans.ts";
import type { Target } from "../tables/releases/target.ts";
import { withPolicyApplied } from "./applied_policy.ts";
import { chooseId } from "./explain.ts";

/** The session in which a call is made, and who makes it. */
export interface CanOptions extends SessionOptions {
  /** As `--permission-mode`. Default: `defaultMode` in the settings, or `default`. */
  readonly permissionMode?: string;
  /** The subagent that makes the call: its full id, or a tail that only one agent has. Default: the main conversation. */
  readonly as?: string;
  /** Further keys of the tool's input, such as `model`, for rules of the form `Tool(parameter:value)`. */
  readonly parameters?: Readonly<Record<string, string>>;
}

/** A rule that looks as if it applied to a call, and does not decide it. */
export interface UnappliedRule {
  /** As the settings spell it. */
  readonly rule: string;
  /** The list that it is in. */
  readonly list: "allow" | "ask" | "deny";
  /** Its settings file. `null` when `--settings` holds it. */
  readonly file: string | null;
  /** Why it does not decide, as a clause. */
  readonly reason: string;
}

/** A hook that would see a call, and could change the decision. */
export interface CallHook {
  /** `PreToolUse`, or `PermissionRequest` for a call that is asked about. */
  readonly event: string;
  /** Its command, URL or type. */
  readonly handler: string;
  /** The file that declares it. `null` when a flag holds it. */
  readonly file: string | null;
}

/** A run of releases that decide a call in the same way. */
export interface CanSpan extends ReleaseRange, Where {
  /** What the permission system does with the call. */
  readonly decision: Decision;
  /** Why, as a clause. */
  readonly reason: string;
  /** The rule that decides, or `null` when none does. */
  readonly rule: string | null;
  /** That rule's settings file, relative to the working directory when inside it. */
  readonly file: string | null;
  /** The permission mode in which the call is made. */
  readonly mode: string;
  /** The rules that would have led to another decision, had they applied. */
  readonly unapplied: readonly UnappliedRule[];
  /** The hooks that would also see the call. None is run. */
  readonly hooks: readonly CallHook[];
  /** What else bears on the answer, as sentences. */
  readonly notes: readonly string[];
}

/**
 * Whether a tool call is allowed, asked about or denied, for each run of releases with the same answer.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 * import { memorySource, parseTarget } from "../../mod.ts";
 *
 * const permissions = { allow: ["Bash(git push *)"], deny: ["Bash(git push --force*)"] };
 * const source = memorySource({ ".claude/settings.json": JSON.stringify({ permissions }) });
 * const [{ decision, unapplied }] = can(source, parseTarget("latest"), "Bash(git push origin main --force)");
 * deepStrictEqual([decision, unapplied[0].rule], ["allow", "Bash(git push --force*)"]);
 * ```
 */
export function can(source: Source, target: Target, text: string, options: CanOptions = {}): CanSpan[] {
  const asked = parseCall(text, options.parameters);
  const root = Entry.open(source);
  const shown = (file?: Entry): string | null => file ? displayPath(root.at(options.cwd ?? ".").path, file.path) : null;
  const caller = { mode: knownMode(options.permissionMode), agent: fullId(root, target, options) };
  return spans(target, (release) => {
    const session = resolveSession(root, options, release);
    const made = callOnMachine(asked, session, release);
    if (!made.call) {
      const { mode } = circumstancesOf(session, caller, release);
      return { ...made, rule: null, file: null, mode, unapplied: [], hooks: [], notes: [] };
    }
    const { call } = made;
    const decided = decideCall(call, session, caller, release);
    return {
      decision: decided.decision,
      reason: made.isCarried ? inPowerShell(decided.reason) : decided.reason,
      rule: decided.rule?.text ?? null,
      file: shown(decided.rule?.from.file),
      mode: decided.mode,
      unapplied: [
        ...unappliedRules(call, decided, session, caller, release),
        ...awaitingApply(call, decided, session, caller, release),
      ].map(({ rule, reason }) => ({ rule: rule.text, list: rule.list, file: shown(rule.from.file), reason })),
      hooks: hooksSeeing(call, decided, session, caller, release)
        .map(({ hook, handler }) => ({ event: hook.event, handler: describeHandler(handler), file: shown(hook.file) })),
      notes: [
        ...caller.mode === undefined ? modeNotes(decided, session, release) : [],
        ...offerNotes(call, session, release),
        ...headlessNotes(decided, release),
      ],
    };
  }).map(flattened);
}

/** The rules of plugins' policies that would change the decision, were those policies applied. */
function awaitingApply(
  call: ToolCall,
  decided: CallDecision,
  session: Session,
  caller: Caller,
  release: Release,
): { rule: NonNullable<CallDecision["rule"]>; reason: string }[] {
  return session.plugins.flatMap((plugin) => {
    const applied = withPolicyApplied(session, plugin, release);
    if (!applied) return [];
    const { decision, rule } = decideCall(call, applied.session, caller, release);
    const reason = "a plugin's policy counts only once `muster apply` has put it into a project";
    return rule?.from.file === applied.file && decision !== decided.decision ? [{ rule, reason }] : [];
  });
}

function hooksSeeing(
  call: ToolCall,
  decided: CallDecision,
  session: Session,
  caller: Caller,
  release: Release,
): MatchingHandler[] {
  if (!reachesHooks(call, decided, session, caller, release)) return [];
  const prompts = decided.decision === "ask" ? session.hooks().loaded : [];
  return [
    ...preToolHandlers(call, session, caller, release),
    ...handlersForCall(prompts, "PermissionRequest", call.tool, release),
  ];
}

function knownMode(mode: string | undefined): string | undefined {
  if (mode === undefined || mode === MANUAL_MODE || PERMISSION_MODES.includes(mode)) return mode;
  throw new UsageError(`${code(mode)} is not a permission mode; use ${listed(PERMISSION_MODES, "or")}`);
}

function fullId(root: Entry, target: Target, options: CanOptions): string | undefined {
  if (options.as === undefined) return undefined;
  const loaded = spans(target, (release) => resolveSession(root, options, release).agents.map(({ id }) => id));
  return chooseId(options.as, [...new Set(loaded.flatMap(({ value }) => value))], []);
}

function modeNotes({ decision, rule }: CallDecision, { settings }: Session, release: Release): string[] {
  const isOpen = decision === "ask" && !rule && setting(settings, "permissions", "defaultMode") === undefined;
  return isOpen && release.read(autoModeByDefault)
    ? ["With no mode given, a session can start in auto mode, where a classifier decides in place of a person."]
    : [];
}

function offerNotes({ tool }: ToolCall, session: Session, release: Release): string[] {
  const needsSwitch = tool === "PowerShell" && variableIn(session, POWERSHELL_VARIABLE) === undefined &&
    shellOffer(tool, session, release) === "absent";
  return needsSwitch
    ? [`Outside Windows, a session has the PowerShell tool only with \`${POWERSHELL_VARIABLE}=1\`.`]
    : [];
}
