// Builds the system that wine.ts describes. Each part appears whole, so a set-up that was stopped goes on where it was.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { UsageError } from "../../core/base/mod.ts";
import { tell } from "../terminal.ts";
import { ISOLATION, onPath, requireSandbox } from "./machine.ts";
import { hasWine, systemMounts, WINE_ITSELF, wineFolder } from "./wine.ts";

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
  make(path.join(system, "usr"), "Fetching Wine and its libraries from Debian", (part) => unpackDebian(part, system));
  for (const [name, spec] of Object.entries(PROGRAMS)) {
    make(path.join(system, "programs", name), `Installing ${spec} for Windows`, (part) => {
      const source = ["--platform", "win-64", "--override-channels", "-c", "conda-forge"];
      run("micromamba", "create", "-qy", ...source, "-p", part, spec);
    });
  }
  make(path.join(system, "prefix"), "Starting Wine for the first time", (part) => {
    fs.mkdirSync(part);
    const variables = Object.entries({ PATH: "/usr/bin", HOME: "/tmp", ...WINE_ITSELF });
    run(
      "bwrap",
      ...[...ISOLATION, ...systemMounts(system), "--bind", part, "/prefix"],
      ...variables.flatMap((variable) => ["--setenv", ...variable]),
      ...["sh", "-c", "$WINELOADER wineboot -i && $WINESERVER -w"],
    );
  });
  return true;
}

function lacksForSetUp(): string[] {
  if (process.platform !== "linux" || process.arch !== "x64") return ["Linux on x64"];
  return [
    ...onPath("dpkg-deb") ? [] : ["dpkg-deb, from the package dpkg"],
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

/** Unpacks the packages and runs none of their install scripts, which needs no root and takes a fraction of the time. */
function unpackDebian(usr: string, system: string): void {
  const root = path.join(system, "debian");
  const packages = ["--download-only", "--variant=minbase", "--include=wine64,wine"];
  run(debootstrap()!, ...packages, DEBIAN_SUITE, root, ...debianMirror());
  const archives = path.join(root, "var/cache/apt/archives");
  for (const name of fs.readdirSync(archives).filter((name) => name.endsWith(".deb"))) {
    run("dpkg-deb", "--extract", path.join(archives, name), root);
  }
  addZlib(path.join(root, "usr"));
  // Nothing in a cache should run as its owner.
  run("chmod", "-R", "ug-s", path.join(root, "usr"));
  fs.renameSync(path.join(root, "usr"), usr);
  fs.rmSync(root, { recursive: true });
}

/** The one step of those scripts that Wine needs: it gets MinGW's zlib, with the mark of its own libraries. */
function addZlib(usr: string): void {
  const library = fs.readFileSync(path.join(usr, "x86_64-w64-mingw32/lib/zlib1.dll"));
  library.write("Wine builtin DLL".padEnd(32, "\0"), 64);
  fs.writeFileSync(path.join(usr, "lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll"), library);
}

/** The mirror that apt uses on Debian. Elsewhere debootstrap takes its own. */
function debianMirror(): string[] {
  const { stdout } = spawnSync("apt-get", ["indextargets", "--format", "$(REPO_URI)", "Label: Debian"]);
  return String(stdout ?? "").split("\n").filter(Boolean).slice(0, 1);
}

function debootstrap(): string | undefined {
  return onPath("debootstrap", ADMIN_FOLDERS);
}

/** What a step prints is shown only when it fails. */
function run(...[program, ...args]: string[]): void {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8", maxBuffer: Infinity });
  if (status === 0) return;
  const said = error?.message ?? `${stdout}\n${stderr}`.trim().split("\n").slice(-10).join("\n");
  throw new UsageError(`cannot set up Wine, as ${path.basename(program)} failed. Run this again to go on.\n${said}`);
}
