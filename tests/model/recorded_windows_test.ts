import { effectiveTools } from "../../core/model/session/effective/tools.ts";
import { shellOffer } from "../../core/model/session/effective/shells.ts";
import { resolveSession } from "../../core/model/session/session.ts";
import { caseFolder, caseSession, replay } from "../support/cases.ts";

const SHELLS = ["Bash", "PowerShell"];

function inSession(answer) {
  return (spec) => {
    const folder = caseFolder(spec);
    return (release) => answer(resolveSession(folder, caseSession(spec), release), release);
  };
}

const shellsOffered = inSession((session, release) =>
  SHELLS.filter((tool) => shellOffer(tool, session, release) === "offered")
);

replay("windows/shells-on-linux", shellsOffered);
replay("windows/with-git-bash", shellsOffered, ({ shells }) => shells);
replay("windows/powershell-switched-on", shellsOffered);

replay(
  "windows/bash-alone",
  inSession((session, release) =>
    Object.fromEntries(["mixed", "both", "barred"].map((id) => {
      const { value, removed } = effectiveTools(
        session.agents.find((agent) => agent.id === id),
        session,
        "foreground",
        release,
      );
      const has = (tool) => value?.includes(tool) ?? !removed.some(({ value }) => value === tool);
      return [id, ["Bash", "Grep", "PowerShell", "Read"].filter(has)];
    }))
  ),
  ({ tools }) => tools,
);
