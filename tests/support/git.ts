import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { folderWith } from "./cli.ts";

/** Keeps the machine's own git settings out of a test. */
export const GIT_ENV = { GIT_CONFIG_GLOBAL: path.join(folderWith({ none: "" }), "none"), GIT_CONFIG_NOSYSTEM: "1" };

/** A new repository whose first commit holds these files. */
export function repositoryWith(files) {
  const root = folderWith(files);
  const env = { ...Deno.env.toObject(), ...GIT_ENV };
  const git = (...args) => execFileSync("git", args, { cwd: root, env, encoding: "utf8", stdio: "pipe" }).trim();
  const write = (name, text, mode = undefined) => {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), typeof text === "string" ? text : JSON.stringify(text), { mode });
  };
  const commit = (changes = {}) => {
    for (const [name, text] of Object.entries(changes)) write(name, text);
    git("add", "-A");
    git("commit", "-m", "Change");
  };
  git("init", "--initial-branch=main");
  git("config", "user.name", "Test");
  git("config", "user.email", "test@example.com");
  commit();
  return { root, git, write, commit, read: (name) => fs.readFileSync(path.join(root, name), "utf8") };
}
