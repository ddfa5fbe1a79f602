import { UsageError } from "../errors.ts";
import { parseJson } from "../parse/json.ts";
import { positionAt } from "../parse/position.ts";
import { formatRanges, releasesWhere, spans } from "../releases/spans.ts";
import type { Target } from "../releases/target.ts";
import { settingsFlaws, syntaxFlaw } from "../resolve/settings_flaws.ts";
import { isRecord } from "../values.ts";

/** Throws a `UsageError`, with the line, for settings that are no JSON object or that a release of `target` ignores. */
export function refuseFlawed(name: string, text: string, target?: Target): void {
  const json = parseJson(text);
  const refusal = (offset: number, message: string): UsageError =>
    new UsageError(`${name}:${positionAt(text, offset).line}: ${message}`);
  if (json.fault) {
    const { extent, cause, help } = syntaxFlaw(json.fault);
    throw refusal(extent.start, `Claude Code ignores this whole file, because ${cause}. To go on, ${help}`);
  }
  if (!isRecord(json.value)) throw refusal(json.valueExtent([]).start, "settings must be a JSON object");
  const flaw = target && spans(target, (release) => settingsFlaws(json, release)[0]).find(({ value }) => value)?.value;
  if (!flaw) return;
  const { extent, cause, help } = flaw;
  const releases = releasesWhere(
    target,
    (release) => settingsFlaws(json, release).some((each) => each.cause === cause),
  );
  throw refusal(
    extent.start,
    `Claude Code ${formatRanges(releases)} ignores this whole file, because ${cause}. To go on, ${help}`,
  );
}
