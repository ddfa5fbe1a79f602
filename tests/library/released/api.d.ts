// The declarations of mod.ts in version 0.1.0, as tsc emits them. A record: never edit it to make a check pass.
// RULES is given as RuleInfo, since the methods of a rule take values that no export makes.
export declare class UsageError extends Error {
  name: string;
}
export declare const VERSION: string;
export interface Source {
  stat(path: string): Stat | undefined;
  list(path: string): readonly string[];
  read(path: string): string;
}
export interface Stat {
  readonly kind: "file" | "directory" | "other";
  readonly size: number;
  readonly executable: boolean;
  readonly link?: string;
}
export type MemoryFile = string | {
  readonly text: string;
  readonly executable?: boolean;
} | {
  readonly link: string;
};
export declare function memorySource(files: Readonly<Record<string, MemoryFile>>): Source;
export declare function overlay(source: Source, texts: ReadonlyMap<string, string>): Source;
export declare const RELEASES: readonly string[];
export interface Release {
  readonly position: number;
  readonly reach: Reach;
  read<T>(gate: Gate<T>): T;
  narrow({ start, end, assumed }: Reach): void;
}
export declare function releaseAt(version: string): Release;
export declare function parseTarget(query: string, options?: TargetOptions): Target;
export interface Target {
  readonly query: string;
  readonly releases: readonly string[];
  readonly from: string;
  readonly to: string;
  readonly moving: boolean;
  readonly notes: readonly string[];
}
export interface TargetOptions {
  readonly installed?: () => string;
}
export declare function tryParseTarget(query: string, options?: TargetOptions): Target | undefined;
export declare function formatRanges(ranges: readonly ReleaseRange[]): string;
export interface ReleaseRange {
  readonly from: string;
  readonly to: string;
}
export interface Span<T> extends ReleaseRange {
  readonly value: T;
}
export declare function spans<T>(target: Target, compute: (release: Release) => T): Span<T>[];
export type Evidence = {
  readonly kind: "observed";
  readonly case: string;
} | {
  readonly kind: "documented";
  readonly page: string;
};
export interface Gate<T = unknown> {
  readonly id: string;
  readonly summary: string;
  readonly history: readonly GateEntry<T>[];
  readonly evidence: Evidence;
  readonly informational?: true;
}
export interface GateEntry<T> {
  readonly since: string;
  readonly value: T;
}
export declare function findGate(id: string): Gate | undefined;
export declare const GATES: readonly Gate[];
export declare function gateAt(id: string, version: string): unknown;
export declare function searchGates(text?: string): Gate[];
export declare function formatId({ plugin, folders, name }: ScopedId): string;
export declare function idFromPath(plugin: string, path: string, name?: string): ScopedId;
export declare function parseId(text: string): ScopedId;
export interface ScopedId {
  readonly plugin?: string;
  readonly folders: readonly string[];
  readonly name: string;
}
export declare function tryParseId(text: string): ScopedId | undefined;
export declare function lookUpAgentFlag(name: string, ids: readonly string[], release: Release): string | undefined;
export declare function lookUpSubagentType(type: string, ids: readonly string[], release: Release): string | undefined;
export declare function suggestId(name: string, ids: readonly string[]): string | undefined;
export type Fields = ReadonlyMap<string, unknown>;
export interface Frontmatter {
  readonly reading: "absent" | "lines" | "yaml" | "repaired" | "failed";
  readonly fields: Fields;
  readonly fault?: YamlFault;
}
export declare function readFrontmatter(text: string, release: Release): Frontmatter;
export interface YamlFault {
  readonly what: string;
  readonly offset: number;
  readonly help?: string;
}
export type Scope = typeof SCOPES[number];
export interface AgentSpan extends ReleaseRange {
  readonly agents: readonly ListedAgent[];
  readonly skipped: readonly {
    readonly file: string;
    readonly reason: string;
  }[];
  readonly main?: MainAgent;
}
export interface ListedAgent {
  readonly id: string;
  readonly scope: Scope;
  readonly file: string | null;
  readonly description: string;
  readonly tools: readonly string[] | null;
}
export declare function resolveAgents(source: Source, target: Target, options?: SessionOptions): AgentSpan[];
export declare function explainAgent(source: Source, target: Target, id: string, options?: SessionOptions): Explanation;
export interface ExplainedAgent extends Definition {
  readonly shadows: readonly Definition[];
  readonly skipped: readonly string[];
  readonly spawnable: Reasoned<boolean>;
  readonly denyRules: readonly DenyVerdict[];
  readonly placement: Reasoned<"foreground" | "background">;
  readonly depth: Reasoned<number>;
  readonly concurrency: Reasoned<number | null>;
  readonly sessionCap: Reasoned<number | null>;
  readonly foreground: ModeExplanation;
  readonly background: ModeExplanation;
  readonly main:
    | ModeExplanation & {
      readonly spawns: readonly string[] | null;
    }
    | null;
}
export interface Explanation {
  readonly asked: string;
  readonly id: string;
  readonly spans: readonly ExplanationSpan[];
}
export type ExplanationSpan =
  & ReleaseRange
  & ({
    readonly agent: ExplainedAgent;
  } | {
    readonly agent: null;
    readonly skipped: readonly string[];
  });
export interface MainAgent {
  readonly asked: string;
  readonly outcome: "found" | "default-prompt" | "exit";
  readonly id?: string;
}
export interface SessionOptions {
  readonly cwd?: string;
  readonly home?: string;
  readonly managed?: string;
  readonly pluginDirs?: readonly string[];
  readonly addDirs?: readonly string[];
  readonly agents?: Readonly<Record<string, unknown>>;
  readonly agent?: string;
  readonly settings?: string;
  readonly env?: Readonly<Record<string, string | undefined>>;
}
export declare function resolveSettings(source: Source, target: Target, options?: SessionOptions): SettingsSpan[];
export interface SettingsOrigin {
  readonly layer: "managed" | "flag" | "local" | "project" | "user";
  readonly file: string | null;
}
export interface SettingsSpan extends ReleaseRange {
  readonly layers: readonly SettingsOrigin[];
  readonly voided: readonly (SettingsOrigin & {
    readonly reasons: readonly string[];
  })[];
  readonly env: Readonly<Record<string, string>>;
  readonly deny: readonly (SettingsOrigin & {
    readonly rule: string;
  })[];
}
export interface InstructionOptions extends SessionOptions {
  readonly subagent?: string;
}
export interface InstructionSpan extends ReleaseRange {
  readonly loads: boolean;
  readonly files: readonly ListedInstruction[];
  readonly later: readonly (ListedInstruction & {
    readonly folder: string;
    readonly paths: readonly string[] | null;
  })[];
  readonly omitted: readonly {
    readonly file: string;
    readonly kind: OmissionKind;
    readonly reason: string;
    readonly importedBy: string | null;
  }[];
}
export interface ListedInstruction {
  readonly file: string;
  readonly kind: InstructionKind;
  readonly scope: InstructionScope;
  readonly text: string;
  readonly importedBy: string | null;
  readonly cut: Cut | null;
}
export declare function resolveInstructions(
  source: Source,
  target: Target,
  options?: InstructionOptions,
): InstructionSpan[];
export interface Cut {
  readonly by: "lines" | "characters";
  readonly limit: number;
  readonly lines: number;
  readonly characters: number;
  readonly offset: number;
}
export type InstructionKind =
  | "managed"
  | "user"
  | "project"
  | "local"
  | "rule"
  | "import"
  | "agents-md"
  | "auto-memory"
  | "agent-memory";
export type InstructionScope = "managed" | "user" | "project" | "local";
export type OmissionKind =
  | "missing"
  | "punctuation"
  | "too-deep"
  | "external"
  | "not-text"
  | "too-large"
  | "unreadable"
  | "excluded"
  | "unsupported"
  | "superseded"
  | "switched-off"
  | "withheld"
  | "plugin";
export interface ContextFile extends ContextItem {
  readonly file: string;
  readonly importedBy: string | null;
  readonly kind: InstructionKind;
}
export interface ContextItem {
  readonly tokens: number;
  readonly cut: string | null;
  readonly afterCompaction: Fate;
}
export interface ContextOptions extends SessionOptions {
  readonly subagent?: string;
}
export interface ContextPart extends ContextItem {
  readonly name: string;
  readonly file: string | null;
  readonly kind: PartKind;
}
export interface ContextSpan extends ReleaseRange {
  readonly agent: string | null;
  readonly loads: boolean;
  readonly tokens: number;
  readonly builtInTokens: number;
  readonly files: readonly ContextFile[];
  readonly parts: readonly ContextPart[];
  readonly later: readonly LaterItem[];
  readonly omitted: readonly {
    readonly name: string | null;
    readonly file: string | null;
    readonly reason: string;
  }[];
  readonly unmeasured: readonly string[];
}
export type Fate = "stays" | "reloaded" | "summarised" | "gone" | "capped" | "unknown";
export interface LaterItem extends ContextItem {
  readonly name: string | null;
  readonly file: string | null;
  readonly trigger: string;
}
export declare function resolveContext(source: Source, target: Target, options?: ContextOptions): ContextSpan[];
export type PartKind = typeof PART_KINDS[number];
export declare function estimateTokens(text: string): number;
export interface CachePrices {
  readonly cacheRead: number;
  readonly cacheWrite: number;
}
export interface CompactionOptions extends CachePrices {
  readonly pinned: number;
  readonly window: number;
  readonly outputReserve: number;
  readonly instruction: number;
}
export interface CompactionPlan {
  readonly compactions: readonly number[];
  readonly compactionCount: number;
  readonly peak: number;
  readonly thrashing: boolean;
  readonly forever: boolean;
  readonly floor: number;
  readonly room: number;
  readonly firstCompaction?: number;
  readonly bound?: number;
  readonly gap?: number;
  readonly overflowsAt?: number;
  readonly summaryCost?: {
    readonly request: number;
    readonly warm: number;
    readonly cold: number;
  };
  readonly inputs: CompactionInputs;
}
export interface Conversation {
  readonly fixed: number;
  readonly summary: number;
  readonly threshold: number | null;
  readonly perTurn: number;
  readonly turns: number;
}
export declare function planCompaction(given: Conversation & Partial<CompactionOptions>): CompactionPlan;
export interface DelegationOptions extends CachePrices {
  readonly fork: boolean;
}
export interface DelegationPlan extends Comparison {
  readonly cached: Comparison;
  readonly inputs: Errand & DelegationOptions;
}
export interface Errand {
  readonly parent: number;
  readonly child: number;
  readonly task: number;
  readonly report: number;
  readonly reads: number;
  readonly calls: number;
}
export declare function planDelegation(given: Errand & Partial<DelegationOptions>): DelegationPlan;
export interface FanoutInputs {
  readonly depth: number;
  readonly children: number | null;
  readonly concurrent: number | null;
}
export interface FanoutPlan {
  readonly maxAgents: number;
  readonly limitedBy: "concurrent" | "tree";
  readonly inputs: FanoutInputs;
}
export declare function planFanout(inputs: FanoutInputs): FanoutPlan;
export declare function check(source: Source, options?: CheckOptions): Report;
export interface CheckOptions extends TargetOptions, SuppressionOptions {
  readonly dir?: string;
  readonly target?: Target | string;
  readonly history?: GitHistory;
}
export interface Excerpt {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}
export declare function fails(findings: readonly Finding[], strict?: boolean): boolean;
export interface Finding {
  readonly rule: string;
  readonly severity: Severity;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
  readonly help: string;
  readonly releases: readonly ReleaseRange[];
  readonly excerpt?: Excerpt;
  readonly fix?: "safe" | "unsafe";
}
export interface Report {
  readonly target: {
    readonly query: string;
    readonly from: string;
    readonly to: string;
  };
  readonly findings: readonly Finding[];
  readonly checked: {
    readonly plugins: number;
    readonly marketplaces: number;
    readonly projects: number;
    readonly agents: number;
    readonly instructions: number;
  };
  readonly notes: readonly string[];
  readonly baselined?: number;
}
export interface Baseline {
  readonly entries: readonly unknown[];
}
export declare function baselineText({ findings }: Report): string;
export declare function readBaseline(text: string): Baseline;
export declare function withoutBaseline(report: Report, { entries }: Baseline): Report;
export declare function fix(source: Source, options?: FixOptions): FixResult;
export interface FixOptions extends CheckOptions {
  readonly unsafe?: boolean;
}
export interface FixResult {
  readonly files: Readonly<Record<string, string>>;
  readonly fixed: number;
  readonly report: Report;
}
export interface RuleInfo {
  readonly id: string;
  readonly severity: Severity;
  readonly summary: string;
  readonly why: string;
  readonly bad: Readonly<Record<string, MemoryFile>>;
  readonly good: Readonly<Record<string, MemoryFile>>;
  readonly history?: GitHistory;
}
export type Severity = typeof SEVERITIES[number];
export declare const RULES: readonly RuleInfo[];
export declare function compat(source: Source, options?: CheckOptions): Matrix;
export interface Change extends Pick<Row, "kind" | "name" | "file"> {
  readonly group: string;
  readonly change: "gained" | "lost" | "renamed" | "changed";
  readonly aspect: string;
  readonly before: Outcome["facts"][string];
  readonly after: Outcome["facts"][string];
}
export interface Diff {
  readonly from: string;
  readonly to: string;
  readonly changes: readonly Change[];
  readonly findings: {
    readonly appear: readonly Finding[];
    readonly go: readonly Finding[];
  };
  readonly notes: readonly string[];
}
export declare function diff(source: Source, from: string, to: string, options?: Omit<CheckOptions, "target">): Diff;
export interface Cell extends ReleaseRange, Outcome {
  readonly state: State;
  readonly findings: readonly number[];
}
export interface Coverage {
  readonly query: string;
  readonly releases: readonly string[];
  readonly works: readonly ReleaseRange[];
}
export interface Group {
  readonly kind: "plugin" | "project" | "other";
  readonly name: string;
  readonly works: readonly ReleaseRange[];
  readonly rows: readonly Row[];
}
export interface Matrix extends Coverage {
  readonly stated?: Coverage & {
    readonly partial: boolean;
  };
  readonly groups: readonly Group[];
  readonly findings: readonly Finding[];
  readonly notes: readonly string[];
}
export interface Outcome {
  readonly active: boolean;
  readonly status: string;
  readonly inherited?: true;
  readonly facts: Readonly<Record<string, string | readonly string[]>>;
}
export interface Row {
  readonly kind: "plugin" | "agent" | "hook" | "settings" | "rule" | "limit" | "file";
  readonly name: string;
  readonly file?: string;
  readonly differs: boolean;
  readonly cells: readonly Cell[];
}
export type State = typeof STATES[number];
export declare function parseSpec(text: string, fileName?: string): Spec;
export declare function specSchema(): Record<string, unknown>;
export interface Spec extends CheckConfig {
  readonly name: string;
  readonly version: string;
  readonly description: string;
  readonly owner: {
    readonly name: string;
    readonly email?: string;
  };
  readonly repository?: string;
  readonly marketplace?: string;
  readonly target: string;
  readonly main?: string;
  readonly limits: {
    readonly depth: number;
    readonly concurrent: number;
  };
  readonly deny: readonly string[];
  readonly env: Readonly<Record<string, string | number | boolean>>;
  readonly guard: {
    readonly relay: typeof RELAY_MODES[number];
    readonly runtime: typeof RUNTIMES[number];
    readonly doctor?: string;
  };
  readonly hooks: Readonly<Record<string, readonly unknown[]>>;
  readonly hooksFile?: Readonly<Record<string, unknown>>;
  readonly manifest?: Readonly<Record<string, unknown>>;
}
export type Files = Readonly<Record<string, string>>;
export interface Output {
  readonly files: Files;
  readonly notes: readonly string[];
}
export type PresetName = "team" | "review" | "minimal" | "orchestrator";
export declare function scaffold(options?: ScaffoldOptions): Output & {
  readonly spec: Spec;
};
export interface ScaffoldOptions {
  readonly name?: string;
  readonly preset?: PresetName;
  readonly target?: string | Target;
  readonly description?: string;
  readonly owner?: string;
  readonly repository?: string;
  readonly marketplace?: string;
  readonly deny?: readonly string[];
  readonly maxDepth?: number;
  readonly maxConcurrent?: number;
  readonly runtime?: Spec["guard"]["runtime"];
}
export interface WorkflowOptions {
  readonly action: string;
  readonly dir: string;
}
export declare function workflowText({ action, dir }: WorkflowOptions): string;
export interface HandEdit {
  readonly path: string;
  readonly kind: "edited" | "unrecorded";
  readonly difference: readonly string[];
  readonly advice: readonly Advice[];
}
export declare function planChange(source: Source, files: Files, { dir, force }?: SyncOptions): SyncPlan;
export declare function planSync(source: Source, { dir, force }?: SyncOptions): SyncPlan;
export interface PluginSync {
  readonly folder: string;
  readonly spec: Spec;
  readonly files: Files;
  readonly remove: readonly string[];
  readonly handEdits: readonly HandEdit[];
  readonly otherMuster?: Lock["other"];
  readonly notes: readonly string[];
  readonly lockNotes: readonly string[];
}
export interface SyncOptions {
  readonly dir?: string;
  readonly force?: boolean;
}
export interface SyncPlan {
  readonly plugins: readonly PluginSync[];
  readonly blocked: boolean;
}
export interface Advice {
  readonly key?: string;
  readonly text: string;
}
export interface Adoption {
  readonly folder: string;
  readonly project?: string;
  readonly spec: Spec;
  readonly files: Files;
  readonly moves: readonly Move[];
  readonly heldBack: readonly HeldBack[];
  readonly references: readonly Reference[];
  readonly notes: readonly string[];
}
export interface AdoptOptions extends ProjectOptions {
  readonly dir?: string;
  readonly target?: Target | string;
}
export declare function planAdoption(source: Source, options?: AdoptOptions): Adoption;
export interface HeldBack {
  readonly file: string;
  readonly reason: string;
}
export interface Move {
  readonly from: string;
  readonly to: string;
  readonly id: string;
  readonly newId: string;
}
export interface Reference {
  readonly file: string;
  readonly line: number;
  readonly text: string;
  readonly id: string;
  readonly newId: string;
}
export interface Addition {
  readonly files: Files;
  readonly path: string;
  readonly id: string;
  readonly notes: readonly string[];
}
export declare function addAgent(source: Source, place: string, options?: AddAgentOptions): Addition;
export interface AddAgentOptions {
  readonly dir?: string;
  readonly description?: string;
  readonly tools?: string;
  readonly model?: string;
}
export declare function addHook(source: Source, event: string, { dir, name, matcher }?: AddHookOptions): Addition;
export interface AddHookOptions {
  readonly dir?: string;
  readonly name?: string;
  readonly matcher?: string;
}
export declare function addSkill(source: Source, name: string, { dir, description }?: AddSkillOptions): Addition;
export interface AddSkillOptions {
  readonly dir?: string;
  readonly description?: string;
}
export interface ApplyOptions {
  readonly plugin: string;
  readonly project: string;
  readonly scope?: ApplyScope;
  readonly configFolder?: string;
  readonly remove?: boolean;
  readonly name?: string;
  readonly claudeMd?: boolean;
}
export interface ApplyPlan {
  readonly name: string;
  readonly steps: readonly ApplyStep[];
  readonly files: readonly {
    readonly path: string;
    readonly status: "created" | "changed" | "unchanged" | "removed";
  }[];
  readonly changes: readonly SettingChange[];
  readonly stopped: readonly StoppedAgent[];
  readonly notes: readonly string[];
}
export declare function planApply(source: Source, options: ApplyOptions): ApplyPlan;
export type ApplyScope = typeof APPLY_SCOPES[number];
export type ApplyStep = {
  readonly action: "write";
  readonly path: string;
  readonly text: string;
} | {
  readonly action: "remove" | "remove-folder";
  readonly path: string;
};
export interface SettingChange extends Setting {
  readonly action: "added" | "updated" | "removed" | "kept";
  readonly by?: string;
  readonly dropped?: true;
}
export interface StoppedAgent {
  readonly id: string;
  readonly file: string;
  readonly effect: string;
  readonly releases: readonly ReleaseRange[];
}
export declare function planRelease(source: Source, version: string, { dir, top }?: ReleaseOptions): ReleasePlan;
export interface ReleaseOptions {
  readonly dir?: string;
  readonly top?: string;
}
export interface ReleasePlan {
  readonly sync: SyncPlan;
  readonly stated: Files;
  readonly report: Report;
}
export type Level = typeof LEVELS[number];
export interface FolderAt {
  readonly folder: string;
  readonly revision: string;
}
export interface GitHistory {
  readonly base?: {
    readonly name: string;
    readonly commit?: string;
  };
  holds(folder: string): boolean;
  isShallow(): boolean;
  tags(): readonly string[];
  changedSince(folders: readonly FolderAt[]): (readonly string[] | undefined)[];
  textsAt(revision: string, files: readonly string[]): (string | undefined)[];
}
export interface GuardConfig {
  readonly name: string;
  readonly deniedAgents: readonly string[];
  readonly roles: readonly Role[];
  readonly depth: number;
  readonly relay: "enforce" | "log" | "off";
}
export declare function decide(
  event: GuardEvent | undefined,
  history: History,
  options: GuardOptions & {
    readonly now: number;
  },
): Objection | undefined;
export interface Objection {
  readonly answer: "deny" | "ask";
  readonly check: GuardRule;
  readonly reason: string;
  readonly logOnly?: true;
}
export type GuardEvent = Call | AgentNews | {
  readonly kind: "session-start";
} | {
  readonly kind: "user-prompt";
};
export declare function readEvent(input: unknown): GuardEvent | undefined;
export type History = readonly HistoryRecord[];
export interface HistoryRecord {
  readonly format: number;
  readonly time: number;
  readonly agent?: string;
  readonly type?: string;
  readonly prompt?: readonly number[];
  readonly message?: readonly number[];
  readonly report?: readonly LinePrint[];
}
export declare function recordOf(event: GuardEvent | undefined, time: number): HistoryRecord | undefined;
export interface GuardOptions extends GuardConfig {
  readonly ttlSeconds: number;
  readonly echoRatio: number;
  readonly echoMinLines: number;
  readonly similarity: number;
  readonly minLines: number;
}
export declare function guardOptions(config: GuardConfig, environment?: Environment): GuardOptions;
export declare function renderAgents(spans: readonly AgentSpan[], { palette, width }?: PrettyOptions): string;
export declare function renderExplanation(
  { asked, id, spans }: Explanation,
  { palette, width }?: PrettyOptions,
): string;
export interface CompatOptions extends PrettyOptions {
  readonly verbose?: boolean;
}
export declare function renderCompat(matrix: Matrix, options?: CompatOptions): string;
export interface ContextPrettyOptions extends PrettyOptions {
  readonly cwd?: string;
  readonly home?: string;
  readonly all?: boolean;
}
export declare function renderContext(spans: readonly ContextSpan[], options?: ContextPrettyOptions): string;
export interface PlanOptions extends PrettyOptions {
  readonly defaults?: Readonly<Record<string, string | undefined>>;
}
export declare function renderCompaction(plan: CompactionPlan, options?: PlanOptions): string;
export declare function renderDelegation(plan: DelegationPlan, options?: PlanOptions): string;
export declare function renderFanout(
  plan: FanoutPlan,
  options?: PlanOptions & {
    spans?: readonly FanoutSpan[];
  },
): string;
export declare function renderSawtoothSvg(plan: CompactionPlan): string;
export declare function renderDiff(
  { from, to, changes, findings: { appear, go } }: Diff,
  options?: PrettyOptions,
): string;
export declare function renderCompatHtml(matrix: Matrix): string;
export declare function renderCompatMarkdown(matrix: Matrix): string;
export interface FindingsOptions extends PrettyOptions {
  readonly verbose?: boolean;
}
export declare function renderFindings(report: Report, { palette, verbose }?: FindingsOptions): string;
export declare function renderGithub({ findings }: Report, { prefix }?: AnnotationOptions): string;
export interface AnnotationOptions {
  readonly prefix?: string;
}
export declare function toSarif({ findings, target }: Report, { prefix }?: AnnotationOptions): Record<string, unknown>;
export type Palette = Readonly<
  Record<"bold" | "dim" | "red" | "green" | "yellow" | "blue" | "cyan", (text: string) => string>
>;
export interface PrettyOptions {
  readonly palette?: Palette;
  readonly width?: number;
}
interface Reach {
  start: number;
  end: number;
  assumed: boolean;
}
declare const SCOPES: readonly ["managed", "flag", "project", "added", "user", "plugin", "builtin"];
interface Definition {
  readonly scope: Scope;
  readonly file: string | null;
}
interface Reasoned<T> {
  readonly value: T;
  readonly reason: string;
}
interface DenyVerdict {
  readonly rule: string;
  readonly layer: SettingsOrigin["layer"];
  readonly blocks: boolean;
  readonly reason: string;
}
interface ModeExplanation {
  readonly model: ModelChoice;
  readonly tools: EffectiveTools;
  readonly permissionMode: Reasoned<string>;
  readonly fields: readonly FieldEffect[];
  readonly hooks: readonly EffectiveHook<string>[];
}
declare const PART_KINDS: readonly ["prompt", "preloaded", "hooks", "agents", "skills"];
type CompactionInputs = Conversation & CompactionOptions;
interface Comparison {
  readonly inline: number;
  readonly delegated: number;
  readonly breakEvenTurns: number | null;
  readonly savedPerTurn: number;
  readonly losesFromTurn?: number;
}
interface SuppressionOptions {
  readonly disable?: readonly string[];
  readonly ignore?: readonly string[];
}
declare const SEVERITIES: readonly ["note", "warning", "error"];
declare const STATES: readonly ["ok", "absent", "warning", "error"];
interface CheckConfig {
  readonly format: number;
  readonly target?: string;
  readonly rules: RuleLevels;
  readonly overrides: Readonly<Record<string, RuleLevels>>;
  readonly ignore: readonly string[];
}
declare const RELAY_MODES: readonly ["enforce", "log", "off"];
declare const RUNTIMES: readonly ["auto", "node", "deno", "bun"];
interface Lock {
  readonly hashes: ReadonlyMap<string, readonly unknown[]>;
  readonly other?: {
    readonly version: string;
    readonly newer: boolean;
  };
}
interface ProjectOptions {
  readonly into?: string;
  readonly name?: string;
  readonly move?: boolean;
}
declare const APPLY_SCOPES: readonly ["project", "local", "user"];
interface Setting {
  readonly path: JsonPath;
  readonly value: unknown;
}
declare const LEVELS: readonly ["major", "minor", "patch"];
interface Role {
  readonly id: string;
  readonly summary: string;
}
type GuardRule = "denied-agent" | "depth" | "pasted-report" | "repeated-prompt";
type Call = Spawn | Message;
interface AgentNews {
  readonly kind: "agent";
  readonly agent: string;
  readonly type?: string;
  readonly prompt?: string;
  readonly message?: string;
  readonly report?: string;
}
type LinePrint = readonly [whole: number, width: number, ...pieces: number[]];
type Environment = (name: typeof GUARD_VARIABLES[number]) => string | undefined;
type FanoutSpan = ReleaseRange & {
  readonly maxAgents: number | null;
};
type ModelChoice = Reasoned<string | null>;
interface EffectiveTools extends Reasoned<readonly string[] | null> {
  readonly builtinsOnly?: readonly string[];
  readonly removed: readonly Reasoned<string>[];
  readonly starts: boolean;
}
interface FieldEffect {
  readonly field: string;
  readonly applies: boolean;
  readonly reason: string;
}
interface EffectiveHook<File> {
  readonly event: string;
  readonly matcher: string | null;
  readonly file: File | null;
  readonly handlers: readonly string[];
  readonly reason: string;
}
type RuleLevels = Readonly<Record<string, typeof RULE_LEVELS[number]>>;
type JsonPath = readonly (string | number)[];
interface Spawn extends CallFields {
  readonly kind: "spawn";
  readonly type: string;
}
interface Message extends CallFields {
  readonly kind: "message";
  readonly to: string;
}
declare const GUARD_VARIABLES: readonly [
  "CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH",
  "AGENT_RELAY_GUARD_DISABLE",
  "AGENT_RELAY_GUARD_MODE",
  "AGENT_RELAY_GUARD_TTL_SEC",
  "AGENT_RELAY_GUARD_ECHO_RATIO",
  "AGENT_RELAY_GUARD_ECHO_MIN_LINES",
  "AGENT_RELAY_GUARD_SIMILARITY",
  "AGENT_RELAY_GUARD_MIN_LINES",
  "AGENT_RELAY_GUARD_STATE_DIR",
  "CLAUDE_PLUGIN_DATA",
  "HOME",
  "USERPROFILE",
];
declare const RULE_LEVELS: readonly ["off", "note", "warning", "error"];
interface CallFields {
  readonly tool: string;
  readonly prompt: string;
  readonly caller?: string;
}
export {};
