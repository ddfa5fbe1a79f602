import { UsageError } from "../../base/errors.ts";
import { code } from "../../base/text.ts";

/** The values that make sense for one input of a cost model. */
export interface Bounds {
  readonly min: number;
  readonly max: number;
  /** Default: only whole numbers. */
  readonly fractions?: true;
}

/** A size in tokens. The ceiling keeps every product in the models exact. */
export const TOKENS: Bounds = { min: 0, max: 1e9 };

/** A size in tokens that cannot be nothing. */
export const SOME_TOKENS: Bounds = { ...TOKENS, min: 1 };

/** A price, as a multiple of the price of plain input. */
export const FACTOR: Bounds = { min: 0, max: 100, fractions: true };

const QUANTITY = /^([+-]?)(\d+(?:_\d+)*|[1-9]\d{0,2}(?:,\d{3})+|(?=\.))(\.\d+)?(?:([kmb])|e(\d{1,3}))?$/i;
const POINT_OR_THOUSANDS = /^[1-9]\d{0,2}(\.\d{3})+k?$/i;
const EXPONENTS: Readonly<Record<string, number>> = { k: 3, m: 6, b: 9 };

/**
 * Reads a number as people type it. Throws a `UsageError` that starts with `name` when it is unclear or out of bounds.
 *
 * ```ts
 * import { strictEqual, throws } from "node:assert";
 *
 * for (const text of ["150000", "150,000", "150_000", "150k", "0.15M"]) strictEqual(parseQuantity(text, "--fixed"), 150000);
 * throws(() => parseQuantity("1,5k", "--fixed"), /--fixed .* ambiguous/);
 * ```
 */
export function parseQuantity(text: string, name: string, bounds: Bounds = TOKENS): number {
  const typed = text.trim();
  const parts = QUANTITY.exec(typed);
  const hint = `write it like ${bounds.fractions ? "0.1 or 1.25" : "150000, 150,000, 150k or 1.5M"}`;
  if (parts ? !bounds.fractions && POINT_OR_THOUSANDS.test(typed) : /^\d+([.,]\d+)+[kmb]?$/i.test(typed)) {
    throw new UsageError(`${name} is ${code(typed)}, which is ambiguous: thousands or a fraction? Please ${hint}`);
  }
  if (!parts) throw new UsageError(`${name} is ${typed ? code(typed) : "empty"}, which is not a number; ${hint}`);
  const [, sign, whole, fraction = "", suffix, exponent = "0"] = parts;
  // Scaled as text, because 1.1 * 1000 is not 1100.
  const value = Number(
    `${sign}${whole.replace(/[,_]/g, "")}${fraction}e${suffix ? EXPONENTS[suffix.toLowerCase()] : exponent}`,
  );
  return checked(value, name, bounds, code(typed)) + 0;
}

/** Throws a `UsageError` that names the first input out of its bounds. Only those in `unlimited` may be `null`. */
export function checkInputs<K extends string>(
  inputs: Readonly<Record<NoInfer<K>, unknown>>,
  bounds: Readonly<Record<K, Bounds>>,
  unlimited: readonly NoInfer<K>[] = [],
): void {
  for (const key of Object.keys(bounds) as K[]) {
    const value = inputs[key];
    if (value === null && unlimited.includes(key)) continue;
    checked(value, key, bounds[key], typeof value === "string" ? `the text ${code(value)}` : String(value));
  }
}

function checked(value: unknown, name: string, { min, max, fractions }: Bounds, shown: string): number {
  if (typeof value === "number" && value >= min && value <= max && (fractions || Number.isInteger(value))) return value;
  const kind = fractions ? "a number" : "a whole number";
  throw new UsageError(`${name} must be ${kind} from ${figure(min)} to ${figure(max)}, and is ${shown}`);
}

/** `150,000`, in every locale. */
export function figure(value: number): string {
  return value.toLocaleString("en-US", { maximumFractionDigits: 4 });
}

/** The flag that sets an input: `--per-turn` for `perTurn`. */
export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
