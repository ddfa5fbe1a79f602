import * as frontmatter from "../../core/tables/gates/frontmatter.ts";
import type { Gate } from "../../core/tables/gates/gate.ts";
import { pluginDirFlag } from "../../core/tables/gates/scopes.ts";
import * as yamlParser from "../../core/tables/gates/yaml_parser.ts";
import { RELEASES } from "../../core/tables/releases/list.ts";
import { releaseAt } from "../../core/tables/releases/release.ts";
import type { Subject } from "./subject.ts";

/** The first release of each era in which a subject's files are read alike, and the newest. */
export function eraReleases({ gates: own, from = RELEASES[0] }: Subject): string[] {
  const gates: Gate[] = [...Object.values(frontmatter), ...Object.values(yamlParser), ...own];
  const starts = new Set(gates.flatMap(({ history }) => history.map(({ since }) => since)));
  return RELEASES.filter((version, index) =>
    releaseAt(version).read(pluginDirFlag) && index >= RELEASES.indexOf(from) &&
    (starts.has(version) || index === RELEASES.length - 1)
  );
}
