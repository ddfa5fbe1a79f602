import { json, MANIFEST } from "../_examples.ts";

/** The files of a marketplace `team` with the plugin `kit`. `fields` replace those of its marketplace.json. */
export function marketplaceExample(fields: Readonly<Record<string, unknown>> = {}): Record<string, string> {
  const plugins = [{ name: "kit", source: "./kit" }];
  return {
    ".claude-plugin/marketplace.json": json({ name: "team", owner: { name: "Platform" }, plugins, ...fields }),
    [`kit/${MANIFEST}`]: json({ name: "kit", version: "1.1.0" }),
  };
}
