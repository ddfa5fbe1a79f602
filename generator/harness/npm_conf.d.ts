/** What is used of `@pnpm/npm-conf`, which has no types. */
export default function npmConf(): {
  readonly config: { readonly snapshot: Record<string, string | undefined> };
  readonly warnings: readonly string[];
};
