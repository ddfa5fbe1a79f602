import { replace, unsafeFix } from "../../../base/edit.ts";
import { code } from "../../../base/text.ts";
import { valueAt } from "../../../base/values.ts";
import { readManifest } from "../../../model/plugins/manifest.ts";
import { enginesRefuseInstall } from "../../../tables/gates/install.ts";
import { unknownManifestKeysTolerated } from "../../../tables/gates/manifest.ts";
import { RELEASES } from "../../../tables/releases/list.ts";
import type { Release } from "../../../tables/releases/release.ts";
import { exactVersion, rangeTest, versionsIn } from "../../../tables/releases/semver.ts";
import { currentSince } from "../../../tables/releases/spans.ts";
import type { Rule } from "../../rule.ts";
import { json, MANIFEST } from "../_examples.ts";
import { type PluginSubject, pluginSubjects } from "./_plugins.ts";

const PATH = ["engines", "claude-code"];
const EXAMPLE = currentSince(unknownManifestKeysTolerated);

const requiring = (range: string): Record<string, string> => ({
  [MANIFEST]: json({ name: "kit", engines: { "claude-code": range } }),
});

export const enginesExcludes: Rule<PluginSubject> = {
  id: "engines-excludes",
  title: "Version range excludes a target release",
  severity: "error",
  summary: 'An `engines["claude-code"]` that is not a range, is a single version, or leaves out target releases.',
  why: "Newer releases refuse to install a plugin from git when they are outside its range. A single version means " +
    "that one release, not that one and later.",
  bad: requiring(EXAMPLE),
  good: requiring(`>=${EXAMPLE}`),
  subjects: pluginSubjects,
  *check({ file, plugin }, release) {
    const { json } = readManifest(plugin.folder);
    const range = valueAt(json?.value, ...PATH);
    if (!json || range === undefined) return;
    const extent = json.valueExtent(PATH);
    if (typeof range !== "string" || !rangeTest(range)) {
      const message = "This is not a version range, so it sets no minimum release";
      yield { file, extent, message, help: "write `>=` and the oldest release that works", severity: "warning" };
      return;
    }
    const held = new Set(versionsIn(range, RELEASES));
    const bare = range.trim().startsWith("=") ? undefined : exactVersion(range);
    const remedy = bare
      ? { help: `write ${code(`>=${bare}`)}`, fix: unsafeFix(replace(extent, `">=${bare}"`)) }
      : { help: "widen the range, or narrow the target" };
    if (release.read(enginesRefuseInstall) && !isInRange(held, release)) {
      const reason = bare ? "allows only that one release" : "does not include this release";
      // A range that only future releases meet is likelier a sign of old tables than a fault.
      const severity = held.size > 0 || bare ? "error" : "warning";
      yield {
        file,
        extent,
        message: `Claude Code refuses to install the plugin from git: ${code(range)} ${reason}`,
        ...remedy,
        severity,
      };
    } else if (bare && isInRange(held, release)) {
      const message = `Later releases are excluded: ${code(range)} allows only that one release`;
      yield { file, extent, message, ...remedy, severity: "warning" };
    }
  },
};

/** Whether a range holds the release. Like a gate's read, it narrows the span to where the answer stays the same. */
function isInRange(held: ReadonlySet<string>, release: Release): boolean {
  const answers = RELEASES.map((version) => held.has(version));
  const answer = answers[release.position];
  const change = answers.indexOf(!answer, release.position);
  release.narrow({
    start: answers.lastIndexOf(!answer, release.position) + 1,
    end: change < 0 ? RELEASES.length : change,
    assumed: false,
  });
  return answer;
}
