import type { Extent } from "../../../base/position.ts";
import { credentialsOf } from "../../../model/credentials.ts";
import { fieldSpan } from "../../../model/written_fields.ts";
import { containing } from "../../../model/parsed.ts";
import type { Entry } from "../../../source/entry.ts";
import { repositoryOf } from "../../../source/repository.ts";
import { agentSubjects } from "../../../workspace/agents.ts";
import { isGitIgnored } from "../../../workspace/gitignore.ts";
import { lspMapsIn, mcpMapsIn, unreadMcpFilesIn } from "../../../workspace/servers.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import type { Rule } from "../../rule.ts";
import { withServer } from "./_servers.ts";

/** A file that defines servers, or the part of it that does. */
interface Place {
  readonly file: Entry;
  readonly extent?: Extent;
}

const withHeader = (token: string): Record<string, string> =>
  withServer({ type: "http", url: "https://notes.example/mcp", headers: { Authorization: `Bearer ${token}` } });

export const mcpCredentialCommitted: Rule<Place> = {
  id: "mcp-credential-committed",
  title: "Credential in a shared server configuration",
  severity: "warning",
  summary: "A literal token or password in a server's configuration, in a file that git does not ignore.",
  why: "Everyone who can read the repository or install the plugin gets the credential, and git keeps it after it is " +
    "removed. Muster prints asterisks in its place, in this finding and in any other.",
  bad: withHeader("0a1b2c3d4e5f6a7b8c9d"),
  good: withHeader("${NOTES_TOKEN}"),
  subjects: places,
  *check({ file, extent }) {
    for (const { start, value } of credentialsOf(file)) {
      if ((extent && (start < extent.start || start >= extent.end)) || isGitIgnored(file)) continue;
      yield {
        file,
        extent: { start, end: start + value.length },
        message: "This looks like a credential, and everyone who gets the file can read it",
        help: "use an environment variable, as in `${API_KEY}`, and revoke the credential if the file was ever shared",
      };
    }
  },
};

const namesServers = containing("mcpServers");

function places(workspace: Workspace): Place[] {
  const holders = [...mcpMapsIn(workspace), ...lspMapsIn(workspace), ...unreadMcpFilesIn(workspace)]
    // A person's own files are private unless they keep them in a repository.
    .filter(({ scope, file }) => (scope !== "user" && scope !== "local") || repositoryOf(file));
  const misplaced = workspace.settingsFiles.filter(({ layer, file }) =>
    (layer === "project" || layer === "managed") && file.text!.includes('"mcpServers"')
  );
  return [
    ...[...new Set([...holders, ...misplaced].map(({ file }) => file))].map((file) => ({ file })),
    ...agentSubjects(workspace).flatMap(({ file }) => {
      const extent = namesServers(file) ? fieldSpan(file, "mcpServers") : undefined;
      return extent ? [{ file, extent }] : [];
    }),
  ];
}
