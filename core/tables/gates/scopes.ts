import { type Gate, observed } from "./gate.ts";

export const readsParentFolders: Gate<boolean> = {
  id: "scope.readsParentFolders",
  summary: "Agents are also read from the folders above the working directory.",
  history: [{ since: "2.0.12", value: false }, { since: "2.0.24", value: true }],
  evidence: observed("agents/precedence"),
};

export const stopsAtRepositoryRoot: Gate<boolean> = {
  id: "scope.stopsAtRepositoryRoot",
  summary: "The search for project agents stops at the root of the repository.",
  history: [{ since: "2.0.24", value: false }, { since: "2.1.10", value: true }],
  evidence: observed("agents/precedence"),
};

export const nearestFolderWins: Gate<boolean> = {
  id: "scope.nearestFolderWins",
  summary: "Among nested project folders the nearest agent of a name wins, not the farthest.",
  history: [{ since: "2.0.24", value: false }, { since: "2.1.178", value: true }],
  evidence: observed("agents/precedence"),
};

export const addedFoldersGiveAgents: Gate<boolean> = {
  id: "scope.addDirAgents",
  summary: "Folders named by --add-dir give agents, below project agents and above user ones.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.169", value: true }],
  evidence: observed("agents/precedence"),
};

export const pluginDirFlag: Gate<boolean> = {
  id: "scope.pluginDirFlag",
  summary: "The flag --plugin-dir exists.",
  history: [{ since: "2.0.12", value: false }, { since: "2.0.25", value: true }],
  evidence: observed("plugins/plugin-dir-flag"),
};
