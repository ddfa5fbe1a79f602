import { UsageError } from "../../base/errors.ts";
import { positionAt } from "../../base/position.ts";
import { isRecord } from "../../base/values.ts";
import { syntaxFlaw, whyIgnored } from "../../model/settings/flaws.ts";
import { parseJson } from "../../syntax/json.ts";
import { formatRanges, releasesWhere, spans } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";

/** Throws a `UsageError`, with the line, for settings that are no JSON object or that a release of `target` ignores. */
export function refuseFlawed(name: string, text: string, target?: Target): void {
  const json = parseJson(text);
  const refusal = (offset: number, message: string): UsageError =>
    new UsageError(`${name}:${positionAt(text, offset).line}: ${message}`);
  if (json.fault) {
    const { extent, reason, help } = syntaxFlaw(json.fault);
    throw refusal(extent.start, `Claude Code ignores this whole file, because ${reason}. To continue, ${help}`);
  }
  if (!isRecord(json.value)) throw refusal(json.valueExtent([]).start, "settings must be a JSON object");
  const flaw = target && spans(target, (release) => whyIgnored({ json }, release)[0]).find(({ value }) => value)?.value;
  if (!flaw) return;
  const { extent, reason, help } = flaw;
  const releases = releasesWhere(
    target,
    (release) => whyIgnored({ json }, release).some((each) => each.reason === reason),
  );
  throw refusal(
    extent.start,
    `Claude Code ${formatRanges(releases)} ignores this whole file, because ${reason}. To continue, ${help}`,
  );
}
