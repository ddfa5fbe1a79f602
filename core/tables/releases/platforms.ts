/** An operating system that a team works on. */
export type Platform = "linux" | "macos" | "windows";

/** Every platform, in the order in which answers list them. */
export const PLATFORMS: readonly Platform[] = ["linux", "macos", "windows"];

/** A kind of machine on which Claude Code behaves in one way. Windows has two: with Git Bash, and with PowerShell alone. */
export type Machine = "linux" | "macos" | "windows-git-bash" | "windows-powershell";

const MACHINES: Record<Platform, readonly Machine[]> = {
  linux: ["linux"],
  macos: ["macos"],
  windows: ["windows-git-bash", "windows-powershell"],
};

/** Each of some platforms once, in the order of {@link PLATFORMS}. */
export function inOrder(platforms: readonly Platform[]): Platform[] {
  return PLATFORMS.filter((platform) => platforms.includes(platform));
}

/** The platforms of several targets, if any names some. One that names none is for Linux. */
export function platformsOfAll(lists: readonly (readonly Platform[] | undefined)[]): Platform[] | undefined {
  return lists.some(Boolean) ? inOrder(lists.flatMap((platforms) => platforms ?? ["linux"])) : undefined;
}

/** The kinds of machine that some platforms cover. With none named, the answers are those for Linux. */
export function machinesOf(platforms: readonly Platform[] = []): readonly Machine[] {
  if (platforms.length === 0) return MACHINES.linux;
  return inOrder(platforms).flatMap((platform) => MACHINES[platform]);
}

export function platformOf(machine: Machine): Platform {
  return machine === "linux" || machine === "macos" ? machine : "windows";
}

/** Which of a target's machines an answer is about, where it is not about all of them. */
export interface Where {
  /** The platforms on which it holds. Absent when it holds on every platform of the target. */
  readonly platforms?: readonly Platform[];
  /** On Windows it holds only with Git Bash (`true`), or only without (`false`). Absent when that makes no difference. */
  readonly gitBash?: boolean;
}

export function whereOf(machines: readonly Machine[]): Where {
  const platforms = inOrder(machines.map(platformOf));
  const [gitBash, powerShell] = MACHINES.windows.map((machine) => machines.includes(machine));
  return gitBash === powerShell ? { platforms } : { platforms, gitBash };
}

/** Where some machines are, among all those of a target: nothing is named when they are all of them. */
export function whereAmong(machines: readonly Machine[], all: readonly Machine[]): Where {
  return all.every((machine) => machines.includes(machine)) ? {} : whereOf(machines);
}

/** Whether an answer is about a kind of machine. */
export function holdsOn({ platforms, gitBash }: Where, machine: Machine): boolean {
  if (!platforms) return true;
  const other = gitBash === undefined ? undefined : gitBash ? "windows-powershell" : "windows-git-bash";
  return platforms.includes(platformOf(machine)) && machine !== other;
}

/** Just the platforms of an answer. */
export function whereIn({ platforms, gitBash }: Where): Where {
  return { ...platforms && { platforms }, ...gitBash !== undefined && { gitBash } };
}

/** What the facts about some platforms rest on, as a sentence. Empty for Linux, where releases are run as they are. */
export function platformCaveat(platforms: readonly Platform[] = []): string {
  const clauses = [
    ...platforms.includes("windows") ? ["Windows facts come from the Windows build under Wine"] : [],
    ...platforms.includes("macos") ? ["macOS facts are documented only"] : [],
  ];
  return clauses.length > 0 ? `${clauses.join(", and ")}.` : "";
}

const NAMES: Record<Platform, string> = { linux: "Linux", macos: "macOS", windows: "Windows" };

/** For people: `Linux, macOS and Windows with Git Bash`. Empty for an answer that holds everywhere. */
export function formatWhere({ platforms = [], gitBash }: Where): string {
  const shell = gitBash === undefined ? "" : gitBash ? " with Git Bash" : " without Git Bash";
  const names = platforms.map((platform) => NAMES[platform] + (platform === "windows" ? shell : ""));
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names.join("");
}
