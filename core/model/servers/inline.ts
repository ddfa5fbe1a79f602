import { code } from "../../base/text.ts";
import { entriesOf } from "../../base/values.ts";
import type { Release } from "../../tables/releases/release.ts";
import type { ValueCheck } from "../plugins/manifest_values.ts";
import type { ConfigFlaw } from "./config_flaws.ts";

/** A check of a manifest's key that also looks at the servers written there, since an invalid one costs the plugin. */
export function withInlineServers(
  check: ValueCheck,
  flawsOf: (config: unknown, release: Release) => ConfigFlaw[],
): ValueCheck {
  return (value, path, release) => [
    ...check(value, path, release),
    ...[value].flat().flatMap((item, index) =>
      entriesOf(item).flatMap(([name, config]) =>
        flawsOf(config, release).map(({ path: inner, reason, advice, worksWith }) => ({
          path: [...path, ...Array.isArray(value) ? [index] : [], name, ...inner],
          reason: `the server ${code(name)} is invalid: ${reason}`,
          advice,
          worksWith,
        }))
      )
    ),
  ];
}
