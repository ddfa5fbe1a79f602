/** What the scripted model says in one turn: text, a call of a tool, or several at once. */
export type Reply = ReplyBlock | readonly ReplyBlock[];

/** Text, or a call of a tool. */
export type ReplyBlock = string | ToolReply;

/** `Agent` is sent as `Task` to a release that offers only that name. */
export interface ToolReply {
  readonly tool: string;
  readonly input: unknown;
}

/** The replies for each conversation whose opening holds `when`, one a turn. After the last, the reply is `done`. */
export interface ScriptRule {
  readonly when: string;
  readonly replies: readonly Reply[];
  readonly delayMs?: number;
  /** An HTTP status: each request fails with it. */
  readonly status?: number;
}

/**
 * What to run on a release. The sandbox has a folder `/case`, with `project/` (the working folder), `home/`,
 * `managed/` (the folder of managed settings) and `out/` (whose files come back in the record).
 */
export interface Setup {
  /** By path under `/case`: text, or a value to write as JSON. Text that starts with `#!` gets the executable bit. */
  readonly files?: Readonly<Record<string, unknown>>;
  /** By path under `/case`: a folder to copy there, without its `.git`. `files` are written over it. */
  readonly copy?: Readonly<Record<string, string>>;
  /** By name: a program to put on the `PATH`. */
  readonly tools?: Readonly<Record<string, string>>;
  /** The working folder under `/case`. Default: `project`. */
  readonly cwd?: string;
  readonly env?: Readonly<Record<string, string>>;
  /** `false` leaves `project/` without a repository. */
  readonly git?: boolean;
  /** Whether the repository gets an empty commit, which a worktree needs. */
  readonly commit?: boolean;
  /** Argument lists to run before the session. */
  readonly commands?: readonly (readonly string[])[];
  /** The session's prompt. `null` runs only the commands. Default: `hello`. */
  readonly prompt?: string | null;
  readonly args?: readonly string[];
  /** The session's permission mode. `null` passes none. Default: `default`. */
  readonly mode?: string | null;
  readonly script?: readonly ScriptRule[];
  /** Whether to keep each request's whole body. */
  readonly raw?: boolean;
  /** The limit for each command, for the session, and for each step at a terminal. */
  readonly timeoutSec?: number;
  /** Steps of a session at a terminal, which takes the place of `prompt`. */
  readonly terminal?: readonly TerminalStep[];
  /** `windows` runs the Windows build on Wine, where `/case` is `Z:\case`. Default: `linux`. */
  readonly platform?: "linux" | "windows";
  /** Gives Windows a stand-in for Git Bash. It shows which shell tool a release offers, but starts no program. */
  readonly gitBash?: boolean;
  /** On Windows, PowerShell answers each command of the model with `MUSTER_RAN` and runs none. Hooks still run. */
  readonly standInPowerShell?: boolean;
}

/** Waits until the screen matches a regular expression, then types a text, then presses a key (by its name in tmux). */
export interface TerminalStep {
  readonly wait?: string;
  /** Nothing is typed or pressed unless the screen matches this too, since a dialog can differ by release. */
  readonly if?: string;
  readonly type?: string;
  readonly key?: string;
}

/** The screen when a step's `wait` matched, or when its time was up. */
export interface Screen {
  readonly matched: boolean;
  readonly text: string;
}

/** The default of {@link Setup.timeoutSec} on Linux. */
export const TIMEOUT_SECONDS = 60;

/** How many times as long a run may take on Wine. */
export const WINE_SLOWDOWN = 3;

/** The user's folder on Windows. It gets a copy of `home/`. */
export const WINE_HOME = "C:/users/wine";

/** A run's limit in seconds. */
export function timeoutOf({ timeoutSec, platform }: Setup): number {
  return timeoutSec ?? TIMEOUT_SECONDS * (platform === "windows" ? WINE_SLOWDOWN : 1);
}

/** One request that the scripted model got. */
export interface ModelRequest {
  /** The `when` of the rule that answered. */
  readonly rule: string | null;
  readonly turn: number;
  readonly model: string;
  readonly tools: readonly string[];
  readonly system: string;
  /** Every message, as text. */
  readonly text: string;
  readonly results: readonly { readonly error: boolean; readonly text: string }[];
  readonly body?: unknown;
}

/** How one start of the release ended. */
export interface Exit {
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
  /** Whether it was ended for running past the limit. */
  readonly hung: boolean;
}

/** What a session says about itself when it starts. */
export interface SessionStart {
  readonly agents?: readonly string[];
  readonly tools?: readonly string[];
  readonly plugins?: readonly { readonly name: string }[];
  readonly [key: string]: unknown;
}

/** What a release did. `code` and `stderr` are the session's. */
export interface RunRecord {
  readonly commands: readonly (Exit & { readonly args: readonly string[] })[];
  readonly code: number | null;
  readonly stderr: string;
  /** Whether a command or the session was ended for running past the limit. */
  readonly hung: boolean;
  readonly init: SessionStart | null;
  readonly requests: readonly ModelRequest[];
  /** The session's `stream-json` output. */
  readonly events: readonly Readonly<Record<string, unknown>>[];
  readonly out: Readonly<Record<string, string>>;
  /** At a terminal, where there is no `init` and there are no `events`: a screen for each step that was reached. */
  readonly screens?: readonly Screen[];
}
