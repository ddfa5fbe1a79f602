import { marketplaceFlaws } from "../../../model/marketplaces/flaws.ts";
import type { Marketplace } from "../../../model/marketplaces/marketplace.ts";
import type { Rule } from "../../rule.ts";
import { marketplaceExample } from "./_marketplaces.ts";

export const marketplaceRefused: Rule<Marketplace> = {
  id: "marketplace-refused",
  title: "Marketplace cannot be added",
  severity: "error",
  summary: "A `marketplace.json` that `claude plugin marketplace add` refuses.",
  why: "Nobody can then install any of its plugins. Older releases refuse the whole file for one entry with an " +
    "unknown key, an invalid value or a source that they cannot read.",
  bad: marketplaceExample({ owner: undefined, plugins: [{ name: "kit", source: "kit", displayName: "Kit" }] }),
  good: marketplaceExample(),
  subjects: ({ marketplaces }) => marketplaces,
  check: (marketplace, release) =>
    marketplaceFlaws(marketplace, release).map(({ reason, ...flaw }) => ({
      ...flaw,
      file: marketplace.file,
      message: `The marketplace cannot be added: ${reason}`,
    })),
};
