import { type Gate, observed } from "./gate.ts";

export const matcherListTakesCommas: Gate<boolean> = {
  id: "matcher.commaList",
  summary: 'A hook matcher such as "a,b" is a list of names, instead of a pattern that never fires.',
  history: [{ since: "2.1.62", value: false }, { since: "2.1.191", value: true }],
  evidence: observed("runtime/hook-matchers"),
};

export const matcherNamesTakeHyphens: Gate<boolean> = {
  id: "matcher.hyphenIsExact",
  summary: 'A hook matcher such as "db-agent" is an exact name, instead of an unanchored pattern.',
  history: [{ since: "2.1.62", value: false }, { since: "2.1.195", value: true }],
  evidence: observed("runtime/hook-matchers"),
};
