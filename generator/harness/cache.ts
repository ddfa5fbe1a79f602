import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import { UsageError } from "../../core/base/mod.ts";
import { hasEnded } from "../replace_file.ts";
import { progress } from "./progress.ts";
import { type Build, reasonOf, request, type Tarball, tarballOf, UnavailableRelease } from "./registry.ts";

const RELEASE = /^\d+\.\d+\.\d+$/;
const UNFINISHED = /^\d+\.\d+\.\d+(?:-windows)?\.part-(\d+)$/;
const BUILDS: readonly Build[] = ["linux", "windows"];
const SUFFIXES: Record<Build, string> = { linux: "", windows: "-windows" };
const STALL_SECONDS = 60;
/** When one of these fails, the fault is this machine's and not the registry's. */
const DISK_CALLS = ["mkdir", "open", "write"];

const underWay = new Map<string, Promise<string>>();

/** The folder that holds a folder for each release. */
export function cacheFolder(): string {
  const { MUSTER_CACHE, XDG_CACHE_HOME } = process.env;
  return path.resolve(
    MUSTER_CACHE || path.join(XDG_CACHE_HOME || path.join(os.homedir(), ".cache"), "muster/releases"),
  );
}

/** The releases in the cache. */
export function cachedReleases(build: Build = "linux"): string[] {
  return namesInCache().flatMap((name) => {
    const [version] = name.split("-");
    return RELEASE.test(version) && name === version + SUFFIXES[build] ? [version] : [];
  });
}

/** The folder of a release, which is fetched if the cache lacks it. It appears whole or not at all. */
export function fetchRelease(version: string, build: Build = "linux"): Promise<string> {
  if (!RELEASE.test(version)) throw new UsageError(`${JSON.stringify(version)} is not a release`);
  const folder = folderOf(version, build);
  if (fs.existsSync(folder)) return Promise.resolve(folder);
  if (!underWay.has(folder)) {
    underWay.set(
      folder,
      install(version, build, folder).finally(() => underWay.delete(folder)),
    );
  }
  return underWay.get(folder)!;
}

/** Takes a release out of the cache. */
export function removeRelease(version: string, build: Build = "linux"): void {
  const folder = folderOf(version, build);
  if (!RELEASE.test(version) || !fs.existsSync(folder)) return;
  // Renamed first, so that a removal cut short leaves no half release.
  fs.renameSync(folder, unfinished(folder));
  fs.rmSync(unfinished(folder), { recursive: true });
}

/** Removes every release and names them. Other files in the folder stay. */
export function clearCache(): string[] {
  removeAbandoned();
  const releases = allCachedReleases();
  for (const version of releases) for (const build of BUILDS) removeRelease(version, build);
  return releases;
}

/** The releases of which the cache holds any build. */
export function allCachedReleases(): string[] {
  return [...new Set(BUILDS.flatMap((build) => cachedReleases(build)))];
}

/** Notes what the cache holds now. The function that it gives removes a release's builds that have come since. */
export function borrowCache(): (version: string) => void {
  const kept = BUILDS.map((build) => cachedReleases(build));
  return (version) => BUILDS.forEach((build, index) => kept[index].includes(version) || removeRelease(version, build));
}

function folderOf(version: string, build: Build): string {
  return path.join(cacheFolder(), version + SUFFIXES[build]);
}

async function install(version: string, build: Build, folder: string): Promise<string> {
  const source = await tarballOf(version, build);
  removeAbandoned();
  const staging = unfinished(folder);
  const archive = path.join(staging, "package.tgz");
  let isDownloaded = false;
  try {
    fs.mkdirSync(staging, { recursive: true });
    await download(source, archive, `Fetching Claude Code ${version}${build === "windows" ? " for Windows" : ""}`);
    isDownloaded = true;
    await promisify(execFile)("tar", ["-xzf", archive, "--no-same-owner", "-C", staging]);
    // Two releases were packed with a search program that cannot start, which would hide all else that they do.
    await promisify(execFile)("chmod", ["-R", "u+x", path.join(staging, "package")]);
    fs.renameSync(path.join(staging, "package"), folder);
  } catch (error) {
    // Another run may have got there first.
    if (fs.existsSync(folder)) return folder;
    if (!isDownloaded && !DISK_CALLS.includes((error as NodeJS.ErrnoException).syscall ?? "")) {
      throw new UnavailableRelease(version, reasonOf(error));
    }
    throw new UsageError(`cannot fetch Claude Code ${version}: ${reasonOf(error)}`);
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
  return folder;
}

async function download({ tarball, integrity, shasum }: Tarball, file: string, label: string): Promise<void> {
  const stop = new AbortController();
  const watch = (): ReturnType<typeof setTimeout> =>
    setTimeout(() => stop.abort(new Error(`no data arrived for ${STALL_SECONDS} seconds`)), STALL_SECONDS * 1000);
  const sha512 = /\bsha512-(\S+)/.exec(integrity ?? "")?.[1];
  const hash = createHash(sha512 ? "sha512" : "sha1");
  const shown = progress(label);
  let stall = watch();
  try {
    const response = await request(tarball, stop.signal);
    let received = 0;
    await pipeline(async function* () {
      for await (const chunk of response.body!) {
        clearTimeout(stall);
        stall = watch();
        hash.update(chunk);
        shown.update(received += chunk.length, Number(response.headers.get("content-length")));
        yield chunk;
      }
    }, fs.createWriteStream(file));
  } finally {
    clearTimeout(stall);
    shown.end();
  }
  const matches = sha512 ? hash.digest("base64") === sha512 : hash.digest("hex") === shasum;
  if (!matches) throw new Error("the download does not match its checksum");
}

function unfinished(folder: string): string {
  return `${folder}.part-${process.pid}`;
}

/** Removes what killed runs left. */
function removeAbandoned(): void {
  for (const name of namesInCache()) {
    const pid = Number(UNFINISHED.exec(name)?.[1]);
    if (pid && hasEnded(pid)) fs.rmSync(path.join(cacheFolder(), name), { recursive: true, force: true });
  }
}

function namesInCache(): string[] {
  return fs.existsSync(cacheFolder()) ? fs.readdirSync(cacheFolder()) : [];
}
