import type { BehaviourName } from "./call_behaviours.ts";

/** Folders and files, at any depth, that no rule lets an agent write. `from` is the behaviour that adds them. */
export const PROTECTED_PATHS: readonly {
  readonly folders: string[];
  readonly files: string[];
  from?: BehaviourName;
}[] = [
  {
    folders: [".git", ".vscode", ".idea", ".claude"],
    files: ".gitconfig .gitmodules .bashrc .bash_profile .zshrc .zprofile .profile .ripgreprc .mcp.json .claude.json"
      .split(" "),
  },
];
