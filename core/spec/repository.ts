/** Where a marketplace is fetched from, as settings name it. */
export type MarketplaceSource =
  | { readonly source: "github"; readonly repo: string }
  | { readonly source: "git"; readonly url: string };

/** The source for `owner/repo` or a git URL, and `undefined` for any other text. */
export function marketplaceSource(repository: string): MarketplaceSource | undefined {
  if (/^\w[\w-]*\/[\w.-]+$/.test(repository)) return { source: "github", repo: repository };
  if (/^(?:(?:https?|ssh|file):\/\/|[\w.-]+@[\w.-]+:)\S+$/.test(repository)) return { source: "git", url: repository };
}
