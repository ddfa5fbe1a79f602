/** Says of each candidate whether it still shows the fault of the text that it was cut from. */
export type Judge = (candidates: readonly Candidate[]) => Promise<readonly boolean[]>;

/** A shorter text, and the position of its original. */
export interface Candidate {
  readonly origin: number;
  readonly text: string;
}

/** Lines first, then words and single signs. */
const GRAINS = [/[^\n]*\n|[^\n]+/g, /[\p{L}\p{N}]+ ?|./gsu];

/** Cuts each text until no line, word or sign can go. All are cut together, since a verdict costs a whole session. */
export async function shrink(originals: readonly string[], judge: Judge): Promise<string[]> {
  const texts = [...originals];
  for (const grain of GRAINS) {
    for (let open = [...texts.keys()]; open.length > 0;) {
      const pieces = new Map(open.map((origin) => [origin, texts[origin].match(grain) ?? []]));
      const passing = async (cuts: readonly Cut[]): Promise<(Cut & Candidate)[]> => {
        const candidates = cuts.map((cut) => ({
          ...cut,
          text: pieces.get(cut.origin)!.filter((_, at) => !cut.gone.includes(at)).join(""),
        }));
        const verdicts = candidates.length > 0 ? await judge(candidates) : [];
        return candidates.filter((_, index) => verdicts[index]);
      };
      const singles = await passing(
        open.flatMap((origin) => pieces.get(origin)!.map((_, at) => ({ origin, gone: [at] }))),
      );
      // Pieces that can each go may not be able to go together, so ever more of them are tried.
      const joint = await passing(
        [...Map.groupBy(singles, ({ origin }) => origin)].flatMap(([origin, cuts]) =>
          cuts.slice(1).map((_, extra) => ({ origin, gone: cuts.slice(0, extra + 2).flatMap(({ gone }) => gone) }))
        ),
      );
      for (const { origin, text } of [...singles, ...joint]) {
        if (text.length < texts[origin].length) texts[origin] = text;
      }
      open = [...new Set(singles.map(({ origin }) => origin))];
    }
  }
  return texts;
}

interface Cut {
  readonly origin: number;
  readonly gone: readonly number[];
}
