import { FACTOR } from "./quantity.ts";

/** What a token costs in the prompt cache, as a multiple of the price of plain input. */
export interface CachePrices {
  /** Default: 0.1. */
  readonly cacheRead: number;
  /** Default: 1.25. */
  readonly cacheWrite: number;
}

/** The factors that hold when none is given. */
export const USUAL_PRICES: CachePrices = { cacheRead: 0.1, cacheWrite: 1.25 };

/** The factors that make sense. */
export const PRICE_BOUNDS = { cacheRead: FACTOR, cacheWrite: FACTOR } as const;

/** The price of reading some tokens from the cache and writing others to it, in whole tokens of plain input. */
export function priced(read: number, written: number, { cacheRead, cacheWrite }: CachePrices): number {
  return Math.round(cacheRead * read + cacheWrite * written);
}
