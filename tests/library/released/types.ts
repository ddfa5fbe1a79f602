// Compiles only while every program that compiled against the released types still does. To mend an error here, make
// the new member optional, put a new enumerated value under a new key, or keep the old name as an alias.
import type * as Now from "../../../mod.ts";
import type * as Then from "./api.d.ts";

type Leaf =
  | string
  | number
  | boolean
  | null
  | undefined
  | ((...args: never[]) => unknown)
  | ReadonlyMap<string, unknown>;
type AllRequired<T> = T extends Leaf ? T : { [K in keyof T]-?: AllRequired<T[K]> };
type AllOptional<T> = T extends Leaf ? T : T extends readonly (infer Item)[] ? readonly AllOptional<Item>[]
: T extends object ? { [K in keyof T]?: AllOptional<T[K]> }
: T;
type Fits<Value extends Place, Place> = [Value, Place];

/** Each function takes all that it took, such as a report that the program built, and gives only what it gave. */
export type Exports = Fits<typeof Now, typeof Then>;

interface Released {
  Addition: Then.Addition;
  Adoption: Then.Adoption;
  Advice: Then.Advice;
  AgentSpan: Then.AgentSpan;
  ApplyPlan: Then.ApplyPlan;
  ApplyScope: Then.ApplyScope;
  ApplyStep: Then.ApplyStep;
  Baseline: Then.Baseline;
  CachePrices: Then.CachePrices;
  Cell: Then.Cell;
  Change: Then.Change;
  CompactionOptions: Then.CompactionOptions;
  CompactionPlan: Then.CompactionPlan;
  ContextFile: Then.ContextFile;
  ContextItem: Then.ContextItem;
  ContextPart: Then.ContextPart;
  ContextSpan: Then.ContextSpan;
  Conversation: Then.Conversation;
  Coverage: Then.Coverage;
  Cut: Then.Cut;
  DelegationOptions: Then.DelegationOptions;
  DelegationPlan: Then.DelegationPlan;
  Diff: Then.Diff;
  Errand: Then.Errand;
  Evidence: Then.Evidence;
  Excerpt: Then.Excerpt;
  ExplainedAgent: Then.ExplainedAgent;
  Explanation: Then.Explanation;
  ExplanationSpan: Then.ExplanationSpan;
  FanoutInputs: Then.FanoutInputs;
  FanoutPlan: Then.FanoutPlan;
  Fate: Then.Fate;
  Fields: Then.Fields;
  Files: Then.Files;
  Finding: Then.Finding;
  FixResult: Then.FixResult;
  FolderAt: Then.FolderAt;
  Frontmatter: Then.Frontmatter;
  Gate: Then.Gate<number>;
  GateEntry: Then.GateEntry<number>;
  GitHistory: Then.GitHistory;
  Group: Then.Group;
  GuardConfig: Then.GuardConfig;
  GuardEvent: Then.GuardEvent;
  GuardOptions: Then.GuardOptions;
  HandEdit: Then.HandEdit;
  HeldBack: Then.HeldBack;
  History: Then.History;
  HistoryRecord: Then.HistoryRecord;
  InstructionKind: Then.InstructionKind;
  InstructionScope: Then.InstructionScope;
  InstructionSpan: Then.InstructionSpan;
  LaterItem: Then.LaterItem;
  Level: Then.Level;
  ListedAgent: Then.ListedAgent;
  ListedInstruction: Then.ListedInstruction;
  MainAgent: Then.MainAgent;
  Matrix: Then.Matrix;
  MemoryFile: Then.MemoryFile;
  Move: Then.Move;
  Objection: Then.Objection;
  OmissionKind: Then.OmissionKind;
  Outcome: Then.Outcome;
  Output: Then.Output;
  Palette: Then.Palette;
  PartKind: Then.PartKind;
  PluginSync: Then.PluginSync;
  PresetName: Then.PresetName;
  Reference: Then.Reference;
  ReleasePlan: Then.ReleasePlan;
  ReleaseRange: Then.ReleaseRange;
  Report: Then.Report;
  Row: Then.Row;
  Release: Then.Release;
  RuleInfo: Then.RuleInfo;
  Scope: Then.Scope;
  ScopedId: Then.ScopedId;
  SettingChange: Then.SettingChange;
  SettingsOrigin: Then.SettingsOrigin;
  SettingsSpan: Then.SettingsSpan;
  Severity: Then.Severity;
  Source: Then.Source;
  Span: Then.Span<number>;
  Spec: Then.Spec;
  Stat: Then.Stat;
  State: Then.State;
  StoppedAgent: Then.StoppedAgent;
  SyncPlan: Then.SyncPlan;
  Target: Then.Target;
  YamlFault: Then.YamlFault;
}

interface Present {
  Addition: Now.Addition;
  Adoption: Now.Adoption;
  Advice: Now.Advice;
  AgentSpan: Now.AgentSpan;
  ApplyPlan: Now.ApplyPlan;
  ApplyScope: Now.ApplyScope;
  ApplyStep: Now.ApplyStep;
  Baseline: Now.Baseline;
  CachePrices: Now.CachePrices;
  Cell: Now.Cell;
  Change: Now.Change;
  CompactionOptions: Now.CompactionOptions;
  CompactionPlan: Now.CompactionPlan;
  ContextFile: Now.ContextFile;
  ContextItem: Now.ContextItem;
  ContextPart: Now.ContextPart;
  ContextSpan: Now.ContextSpan;
  Conversation: Now.Conversation;
  Coverage: Now.Coverage;
  Cut: Now.Cut;
  DelegationOptions: Now.DelegationOptions;
  DelegationPlan: Now.DelegationPlan;
  Diff: Now.Diff;
  Errand: Now.Errand;
  Evidence: Now.Evidence;
  Excerpt: Now.Excerpt;
  ExplainedAgent: Now.ExplainedAgent;
  Explanation: Now.Explanation;
  ExplanationSpan: Now.ExplanationSpan;
  FanoutInputs: Now.FanoutInputs;
  FanoutPlan: Now.FanoutPlan;
  Fate: Now.Fate;
  Fields: Now.Fields;
  Files: Now.Files;
  Finding: Now.Finding;
  FixResult: Now.FixResult;
  FolderAt: Now.FolderAt;
  Frontmatter: Now.Frontmatter;
  Gate: Now.Gate<number>;
  GateEntry: Now.GateEntry<number>;
  GitHistory: Now.GitHistory;
  Group: Now.Group;
  GuardConfig: Now.GuardConfig;
  GuardEvent: Now.GuardEvent;
  GuardOptions: Now.GuardOptions;
  HandEdit: Now.HandEdit;
  HeldBack: Now.HeldBack;
  History: Now.History;
  HistoryRecord: Now.HistoryRecord;
  InstructionKind: Now.InstructionKind;
  InstructionScope: Now.InstructionScope;
  InstructionSpan: Now.InstructionSpan;
  LaterItem: Now.LaterItem;
  Level: Now.Level;
  ListedAgent: Now.ListedAgent;
  ListedInstruction: Now.ListedInstruction;
  MainAgent: Now.MainAgent;
  Matrix: Now.Matrix;
  MemoryFile: Now.MemoryFile;
  Move: Now.Move;
  Objection: Now.Objection;
  OmissionKind: Now.OmissionKind;
  Outcome: Now.Outcome;
  Output: Now.Output;
  Palette: Now.Palette;
  PartKind: Now.PartKind;
  PluginSync: Now.PluginSync;
  PresetName: Now.PresetName;
  Reference: Now.Reference;
  ReleasePlan: Now.ReleasePlan;
  ReleaseRange: Now.ReleaseRange;
  Report: Now.Report;
  Row: Now.Row;
  Release: Now.Release;
  RuleInfo: Now.RuleInfo;
  Scope: Now.Scope;
  ScopedId: Now.ScopedId;
  SettingChange: Now.SettingChange;
  SettingsOrigin: Now.SettingsOrigin;
  SettingsSpan: Now.SettingsSpan;
  Severity: Now.Severity;
  Source: Now.Source;
  Span: Now.Span<number>;
  Spec: Now.Spec;
  Stat: Now.Stat;
  State: Now.State;
  StoppedAgent: Now.StoppedAgent;
  SyncPlan: Now.SyncPlan;
  Target: Now.Target;
  YamlFault: Now.YamlFault;
}

/** A `switch` that covered every value still does, and a member that was always there still is. */
export type NoNewValue = Fits<Present, Released>;
export type NoLostMember = Fits<AllRequired<Present>, AllRequired<Released>>;
export type NoLostValue = Fits<Released, AllOptional<Present>>;

/** Options may accept more than they did, and must keep their keys. */
export type NoLostOption = [
  Fits<keyof Then.AddAgentOptions, keyof Now.AddAgentOptions>,
  Fits<Then.AddAgentOptions, Now.AddAgentOptions>,
  Fits<keyof Then.AddHookOptions, keyof Now.AddHookOptions>,
  Fits<Then.AddHookOptions, Now.AddHookOptions>,
  Fits<keyof Then.AddSkillOptions, keyof Now.AddSkillOptions>,
  Fits<Then.AddSkillOptions, Now.AddSkillOptions>,
  Fits<keyof Then.AdoptOptions, keyof Now.AdoptOptions>,
  Fits<Then.AdoptOptions, Now.AdoptOptions>,
  Fits<keyof Then.AnnotationOptions, keyof Now.AnnotationOptions>,
  Fits<Then.AnnotationOptions, Now.AnnotationOptions>,
  Fits<keyof Then.ApplyOptions, keyof Now.ApplyOptions>,
  Fits<Then.ApplyOptions, Now.ApplyOptions>,
  Fits<keyof Then.CheckOptions, keyof Now.CheckOptions>,
  Fits<Then.CheckOptions, Now.CheckOptions>,
  Fits<keyof Then.CompatOptions, keyof Now.CompatOptions>,
  Fits<Then.CompatOptions, Now.CompatOptions>,
  Fits<keyof Then.ContextOptions, keyof Now.ContextOptions>,
  Fits<Then.ContextOptions, Now.ContextOptions>,
  Fits<keyof Then.ContextPrettyOptions, keyof Now.ContextPrettyOptions>,
  Fits<Then.ContextPrettyOptions, Now.ContextPrettyOptions>,
  Fits<keyof Then.FindingsOptions, keyof Now.FindingsOptions>,
  Fits<Then.FindingsOptions, Now.FindingsOptions>,
  Fits<keyof Then.FixOptions, keyof Now.FixOptions>,
  Fits<Then.FixOptions, Now.FixOptions>,
  Fits<keyof Then.InstructionOptions, keyof Now.InstructionOptions>,
  Fits<Then.InstructionOptions, Now.InstructionOptions>,
  Fits<keyof Then.PlanOptions, keyof Now.PlanOptions>,
  Fits<Then.PlanOptions, Now.PlanOptions>,
  Fits<keyof Then.PrettyOptions, keyof Now.PrettyOptions>,
  Fits<Then.PrettyOptions, Now.PrettyOptions>,
  Fits<keyof Then.ReleaseOptions, keyof Now.ReleaseOptions>,
  Fits<Then.ReleaseOptions, Now.ReleaseOptions>,
  Fits<keyof Then.ScaffoldOptions, keyof Now.ScaffoldOptions>,
  Fits<Then.ScaffoldOptions, Now.ScaffoldOptions>,
  Fits<keyof Then.SessionOptions, keyof Now.SessionOptions>,
  Fits<Then.SessionOptions, Now.SessionOptions>,
  Fits<keyof Then.SyncOptions, keyof Now.SyncOptions>,
  Fits<Then.SyncOptions, Now.SyncOptions>,
  Fits<keyof Then.TargetOptions, keyof Now.TargetOptions>,
  Fits<Then.TargetOptions, Now.TargetOptions>,
  Fits<keyof Then.WorkflowOptions, keyof Now.WorkflowOptions>,
  Fits<Then.WorkflowOptions, Now.WorkflowOptions>,
];
