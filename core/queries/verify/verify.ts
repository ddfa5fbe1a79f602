import { UsageError } from "../../base/errors.ts";
import { clip } from "../../base/text.ts";
import type { Source } from "../../source/source.ts";
import { pluginDirFlag } from "../../tables/gates/scopes.ts";
import { startsWithoutGitBash } from "../../tables/gates/windows.ts";
import { readMachine, type Release, releaseAt } from "../../tables/releases/release.ts";
import { formatRanges, releasesWhere, spans } from "../../tables/releases/spans.ts";
import { parseTarget, type Target } from "../../tables/releases/target.ts";
import { compat } from "../compat/compat.ts";
import { agentTrials } from "./agent_trials.ts";
import { componentTrials } from "./component_trial.ts";
import { delegationTrials } from "./delegation_trial.ts";
import { denyTrials } from "./deny_trial.ts";
import type { RunRecord, Setup } from "./run.ts";
import type { Subject } from "./subject.ts";
import { testTrials } from "./test_trial.ts";
import { MAIN, requestOf, type Trial, type Verdict, verdict } from "./trial.ts";
import { onWindows } from "./windows_session.ts";

/** The platforms whose builds can be run. */
export type VerifiedPlatform = "linux" | "windows";

const MACHINES = { linux: "linux", windows: "windows-powershell" } as const;

/** Every promise on one release. */
export interface ReleaseVerdicts {
  readonly release: string;
  /** Set for the Windows build, which runs on Wine and without Git Bash. */
  readonly platform?: "windows";
  /** No promise is broken or mispredicted, nor untried in a strict run. */
  readonly ok: boolean;
  readonly verdicts: readonly Verdict[];
}

/** Options for {@link verifyOn}. */
export interface VerifyOptions {
  /** The limit for each session. Default: one that grows with the session's calls. */
  readonly timeoutSec?: number;
  /** Whether a promise that could not be tried fails too. */
  readonly strict?: boolean;
  /** Default: `linux`. */
  readonly platform?: VerifiedPlatform;
}

/** Runs a session on a real release. */
export type Runner = (version: string, setup: Setup) => Promise<RunRecord>;

/**
 * Both ends of the target, and a release from each span between them that differs for this plugin: in `compat`, or in
 * what a trial should see. Releases that are `named` take their place, if they can be verified.
 */
export function chooseReleases(
  source: Source,
  subject: Subject,
  platform: VerifiedPlatform = "linux",
  named?: readonly string[],
): { releases: string[]; notes: string[] } {
  const [gate, lack] = platform === "windows"
    ? [startsWithoutGitBash, " on Windows: they do not start without Git Bash"]
    : [pluginDirFlag, ": they have no --plugin-dir"];
  const unfit = releasesWhere(subject.target, (release) => !release.read(gate));
  const notes = unfit.length > 0 ? [`${formatRanges(unfit)} cannot be verified${lack}.`] : [];
  const fit = subject.target.releases.filter((version) => releaseAt(version).read(gate));
  if (fit.length === 0) throw new UsageError(notes[0]);
  if (named) return { releases: named.filter((version) => fit.includes(parseTarget(version).to)), notes };
  const [from, to] = [fit[0], fit[fit.length - 1]];
  const target: Target = { ...subject.target, releases: fit, from, to, platforms: [platform], headless: true };
  const predictions = (release: Release): unknown =>
    readMachine(release) === MACHINES[platform] && trialsOn(subject, release).map(({ predicted }) => predicted);
  const starts = new Set([
    ...spans(target, predictions),
    ...compat(source, { dir: subject.plugin.folder.path, target }).groups.flatMap(({ rows }) => rows)
      .flatMap(({ differs, cells }) => differs ? cells : []),
  ].map(({ from }) => from));
  const firsts = fit.filter((version) => starts.has(version));
  // The last span is seen at its end, unless it is also the first.
  return { releases: [...new Set([firsts[0], ...firsts.slice(0, -1), target.to])], notes };
}

/** Runs the plugin on a release, one session at a time. One that the tables lack is predicted as the one before it. */
export async function verifyOn(
  version: string,
  subject: Subject,
  run: Runner,
  { timeoutSec, strict, platform = "linux" }: VerifyOptions = {},
): Promise<ReleaseVerdicts> {
  const verdicts: Verdict[] = [];
  const release = releaseAt(parseTarget(version).to, { machine: MACHINES[platform], headless: true });
  trials: for (const { sessions, evaluate } of trialsOn(subject, release)) {
    const records: RunRecord[] = [];
    for (const planned of platform === "windows" ? sessions.map(onWindows) : sessions) {
      const setup = { ...planned, timeoutSec: timeoutSec ?? planned.timeoutSec };
      records.push(await run(version, setup));
      const broken = whyUnusable(records[records.length - 1], setup);
      if (!broken) continue;
      // What stops one session would stop the others, each after the same wait.
      verdicts.push(verdict("session", "a session with the plugin runs to its end", { broken }));
      break trials;
    }
    verdicts.push(...evaluate(records));
  }
  const fails = (one: Verdict): boolean => isFailure(one) || (strict === true && one.status === "untried");
  return { release: version, ...platform === "windows" && { platform }, ok: !verdicts.some(fails), verdicts };
}

/** Whether a verdict fails the verification, strict or not. */
export function isFailure({ status }: Verdict): boolean {
  return status === "broken" || status === "mispredicted";
}

function trialsOn(subject: Subject, release: Release): Trial[] {
  return [agentTrials, componentTrials, denyTrials, testTrials, delegationTrials].flatMap((trials) =>
    trials(subject, release)
  );
}

function whyUnusable(record: RunRecord, { timeoutSec }: Setup): string | undefined {
  if (record.hung) return `it hung, and was ended after ${timeoutSec} seconds`;
  if (record.init?.agents && requestOf(record, MAIN)) return undefined;
  const said = record.stderr.trim() || String(record.events.at(-1)?.result ?? "");
  return `it exited before its first request to the model${said && `: ${clip(said, 300)}`}`;
}
