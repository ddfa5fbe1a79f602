// Builds the system that wine.ts describes. Each part appears whole, so a set-up that was stopped goes on where it was.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { UsageError } from "../../core/base/mod.ts";
import { tell } from "../terminal.ts";
import { ISOLATION, onPath, requireSandbox } from "./machine.ts";
import { hasWine, systemMounts, wineFolder } from "./wine.ts";

/** It has Wine 10. Wine 8 lacks a library that releases need. */
const DEBIAN_SUITE = "trixie";

/** By its folder under `programs/`, a package of conda-forge for Windows. */
const PROGRAMS = { node: "nodejs=20", pwsh: "powershell", bash: "m2-bash" };

/** Only root has these on the `PATH`. */
const ADMIN_FOLDERS = ["/usr/sbin", "/sbin"];

/** Installs Wine, and Node and PowerShell for Windows, into the cache. Gives whether there was anything to do. */
export function setUpWine(): boolean {
  if (hasWine()) return false;
  const lacks = lacksForSetUp();
  if (lacks.length > 0) throw new UsageError(`cannot set up Wine here. It needs:\n- ${lacks.join("\n- ")}`);
  requireSandbox();
  const system = wineFolder();
  make(path.join(system, "usr"), "Installing Wine into a Debian of its own", (part) => installDebian(part, system));
  for (const [name, spec] of Object.entries(PROGRAMS)) {
    make(path.join(system, "programs", name), `Installing ${spec} for Windows`, (part) => {
      const source = ["--platform", "win-64", "--override-channels", "-c", "conda-forge"];
      run("micromamba", "create", "-qy", ...source, "-p", part, spec);
    });
  }
  make(path.join(system, "prefix"), "Starting Wine for the first time", (part) => {
    fs.mkdirSync(part);
    const variables = Object.entries({ PATH: "/usr/bin", HOME: "/tmp", WINEPREFIX: "/prefix", WINEDEBUG: "-all" });
    run(
      "bwrap",
      ...[...ISOLATION, ...systemMounts(system), "--bind", part, "/prefix"],
      ...variables.flatMap((variable) => ["--setenv", ...variable]),
      ...["sh", "-c", "wine wineboot -i && wineserver -w"],
    );
  });
  return true;
}

function lacksForSetUp(): string[] {
  if (process.platform !== "linux" || process.arch !== "x64") return ["Linux on x64"];
  return [
    ...isRoot() || onPath("sudo") ? [] : ["root, or sudo, for debootstrap"],
    ...debootstrap() ? [] : ["debootstrap (on Debian or Ubuntu: apt-get install debootstrap debian-archive-keyring)"],
    ...onPath("micromamba")
      ? []
      : ["micromamba on the PATH, to fetch Node and PowerShell for Windows from conda-forge"],
  ];
}

function make(folder: string, label: string, build: (part: string) => void): void {
  if (fs.existsSync(folder)) return;
  tell(label);
  const part = `${folder}.part`;
  fs.rmSync(part, { recursive: true, force: true });
  fs.mkdirSync(path.dirname(folder), { recursive: true });
  build(part);
  fs.renameSync(part, folder);
}

/** Keeps only `usr` and `etc`, as the user's own: nothing of root's, and nothing set-user-id, stays in the cache. */
function installDebian(usr: string, system: string): void {
  const asRoot = (...command: string[]): void => run(...isRoot() ? command : ["sudo", ...command]);
  const root = path.join(system, "debian.part");
  // A debootstrap that was killed leaves /proc mounted there.
  const remove = (): void => asRoot("rm", "-rf", "--one-file-system", root, path.join(system, "etc"));
  remove();
  asRoot(debootstrap()!, "--variant=minbase", "--include=wine64,wine", DEBIAN_SUITE, root, ...debianMirror());
  asRoot("chown", "-hR", `${process.getuid!()}:${process.getgid!()}`, root);
  fs.renameSync(path.join(root, "etc"), path.join(system, "etc"));
  fs.renameSync(path.join(root, "usr"), usr);
  fs.rmSync(root, { recursive: true });
}

/** The mirror that apt uses on Debian. Elsewhere debootstrap takes its own. */
function debianMirror(): string[] {
  const { stdout } = spawnSync("apt-get", ["indextargets", "--format", "$(REPO_URI)", "Label: Debian"]);
  return String(stdout ?? "").split("\n").filter(Boolean).slice(0, 1);
}

function debootstrap(): string | undefined {
  return onPath("debootstrap", ADMIN_FOLDERS);
}

function isRoot(): boolean {
  return process.getuid!() === 0;
}

/** What a step prints is shown only when it fails. */
function run(...[program, ...args]: string[]): void {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8", maxBuffer: Infinity });
  if (status === 0) return;
  const said = error?.message ?? `${stdout}\n${stderr}`.trim().split("\n").slice(-10).join("\n");
  throw new UsageError(`cannot set up Wine, as ${path.basename(program)} failed. Run this again to go on.\n${said}`);
}
