/** The variables that can name the state folder. */
export const STATE_VARIABLES = ["AGENT_RELAY_GUARD_STATE_DIR", "CLAUDE_PLUGIN_DATA", "HOME", "USERPROFILE"] as const;

/** The guard's own folder inside the one that is named, which may hold other things. */
export const STATE_SUBFOLDER = "relay-guard";

/** The folder of the guard's records and log, if the environment names one. The launcher makes the same choice. */
export function stateFolder(
  environment: (name: typeof STATE_VARIABLES[number]) => string | undefined,
): string | undefined {
  for (const name of STATE_VARIABLES) {
    const path = environment(name);
    // A relative path would land in the repository.
    if (!path || !/^(?:[/\\]|[a-z]:[/\\])/i.test(path)) continue;
    const isHome = name === "HOME" || name === "USERPROFILE";
    return `${path}${isHome ? "/.local/state/muster" : ""}/${STATE_SUBFOLDER}`;
  }
}
