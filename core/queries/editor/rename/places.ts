import { displayPath } from "../../../base/path.ts";
import { positionAt } from "../../../base/position.ts";
import { listed } from "../../../base/text.ts";
import type { RuleRun } from "../../../lint/run_rules.ts";
import type { Use } from "../navigation.ts";
import type { Place } from "../terms.ts";

const SHOWN_PLACES = 5;

/** Where a name stands. */
export function placeOf({ context, mention }: Use): Place {
  return { file: context.file, extent: mention };
}

/** Places for a message, each as `path:line`, or as the path of a file that cannot be read. */
export function placesText(places: readonly Place[], { workspace }: RuleRun): string {
  const all = [
    ...new Set(
      places.map(({ file, extent }) =>
        displayPath(workspace.root.path, file.path) +
        (file.text === undefined ? "" : `:${positionAt(file.text, extent.start).line}`)
      ),
    ),
  ];
  const more = all.length - SHOWN_PLACES;
  return listed([...all.slice(0, SHOWN_PLACES), ...more > 0 ? [`${more} more`] : []]);
}
