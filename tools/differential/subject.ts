import type { Gate } from "../../core/tables/gates/gate.ts";
import type { Release } from "../../core/tables/releases/release.ts";

/** What a session shows of one loaded file. */
export interface Shown {
  readonly id: string;
}

/** Gives what a release loads from a batch of files. */
export type Loader<T extends Shown = Shown> = (version: string, texts: readonly string[]) => Promise<readonly T[]>;

/** One kind of file on which the resolver is compared with releases. */
export interface Subject<T extends Shown = Shown> {
  /** The gates whose changes start an era, besides those of frontmatter. */
  readonly gates: readonly Gate[];
  /** The oldest release to run, when that is not the first with `--plugin-dir`. */
  readonly from?: string;
  generate(seed: number, count: number): string[];
  /** For each place in which a file is tried, what the resolver expects of each file. */
  predict(texts: readonly string[], release: Release): Readonly<Record<string, readonly (T | undefined)[]>>;
  /** Asks a real release. */
  load(version: string, texts: readonly string[]): Promise<readonly T[]>;
  /** The file that an id comes from, as far as the id shows it. */
  traced(id: string): { readonly place: string; readonly index?: number };
  /** The first thing in which the two differ. */
  difference(predicted: T, observed: T): string | undefined;
}
