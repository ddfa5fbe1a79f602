import { RELEASES } from "../../../core/tables/releases/list.ts";
import { runOnRelease, runProgram } from "../../../generator/harness/run.ts";
import { WINDOWS_NODE } from "../../../generator/harness/wine.ts";

/** The record of a session of the newest release's Windows build. `setup` has the keys of a case. */
export function onWindows(setup) {
  return runOnRelease(RELEASES.at(-1), { platform: "windows", ...setup });
}

/**
 * Runs Node for Windows once for each list of arguments, and gives the record's `commands` and `out`.
 * `folders` are mounted read-only by their path inside: `{ "/package": dir }` is `Z:\package`.
 */
export function withWindowsNode(commands, setup = {}, folders = {}) {
  return runProgram(WINDOWS_NODE, { ...setup, platform: "windows", commands, prompt: null }, folders);
}
