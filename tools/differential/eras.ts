import * as agentFiles from "../../core/tables/gates/agent_files.ts";
import * as frontmatter from "../../core/tables/gates/frontmatter.ts";
import type { Gate } from "../../core/tables/gates/gate.ts";
import { pluginDirFlag } from "../../core/tables/gates/scopes.ts";
import * as yamlParser from "../../core/tables/gates/yaml_parser.ts";
import { RELEASES } from "../../core/tables/releases/list.ts";
import { releaseAt } from "../../core/tables/releases/release.ts";

/** The first release of each era in which agent files are read alike, and the newest. */
export function eraReleases(): string[] {
  const gates: Gate[] = [...Object.values(frontmatter), ...Object.values(yamlParser), ...Object.values(agentFiles)];
  const starts = new Set(gates.flatMap(({ history }) => history.map(({ since }) => since)));
  return RELEASES.filter((version, index) =>
    releaseAt(version).read(pluginDirFlag) && (starts.has(version) || index === RELEASES.length - 1)
  );
}
