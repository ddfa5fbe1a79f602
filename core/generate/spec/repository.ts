import type { Spec } from "./spec.ts";

/** Where a marketplace is fetched from, as settings name it. */
export type MarketplaceSource =
  | { readonly source: "github"; readonly repo: string }
  | { readonly source: "git"; readonly url: string };

/** The source for `owner/repo` or a git URL, and `undefined` for any other text. */
export function marketplaceSource(repository: string): MarketplaceSource | undefined {
  if (/^\w[\w-]*\/[\w.-]+$/.test(repository)) return { source: "github", repo: repository };
  if (/^(?:(?:https?|ssh|file):\/\/|[\w.-]+@[\w.-]+:)\S+$/.test(repository)) return { source: "git", url: repository };
}

/** The name of the marketplace that offers a plugin. */
export function marketplaceName({ name, marketplace }: Spec): string {
  return marketplace ?? name;
}

/** What `claude plugin install` and `enabledPlugins` call a plugin. */
export function installId(spec: Spec): string {
  return `${spec.name}@${marketplaceName(spec)}`;
}
