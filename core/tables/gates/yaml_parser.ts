import { type Gate, observed } from "./gate.ts";

const evidence = observed("agents/yaml-parser");

export const ellipsisEndsDocument: Gate<boolean> = {
  id: "frontmatter.parser.ellipsis",
  summary: "In unquoted text, ... before a blank ends the frontmatter, which then fails if anything follows.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.113", value: true }, { since: "2.1.181", value: false }],
  evidence,
};

export const keyMarkerDropped: Gate<boolean> = {
  id: "frontmatter.parser.keyMarker",
  summary: "A ? and a blank at the start of a value are passed over, instead of the parse failing.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.113", value: true }, { since: "2.1.181", value: false }],
  evidence,
};

export const barePropertyTakesKey: Gate<boolean> = {
  id: "frontmatter.parser.bareProperty",
  summary: "A value that is one word starting with ! or & takes the next key as its text, and that field is lost.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.113", value: true }, { since: "2.1.181", value: false }],
  evidence,
};

export const blockScalarsLoose: Gate<boolean> = {
  id: "frontmatter.parser.looseBlocks",
  summary: "Text under | or > may be indented unevenly, and a | or > with no text below it fails.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.113", value: true }, { since: "2.1.181", value: false }],
  evidence,
};

export const tabIndentDropped: Gate<boolean> = {
  id: "frontmatter.parser.tabIndent",
  summary: "Within the first field and after unquoted text, a tab that indents a line counts for nothing.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.113", value: true }, { since: "2.1.181", value: false }],
  evidence,
};

export const tabLineRefused: Gate<boolean> = {
  id: "frontmatter.parser.tabLine",
  summary: "A blank or comment line that starts with a tab fails the parse, except after unquoted text.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.113", value: true }],
  evidence,
};

export const listAsKeyRefused: Gate<boolean> = {
  id: "frontmatter.parser.listAsKey",
  summary: "A value such as [WIP]: text fails the parse, instead of being read as a list.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.113", value: true }],
  evidence,
};

export const shallowBracketRefused: Gate<boolean> = {
  id: "frontmatter.parser.shallowBracket",
  summary: "A list over several lines fails the parse when its ] follows a comma and is not indented.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.113", value: true }, { since: "2.1.302", value: false }],
  evidence,
};

export const quotedCrlfKept: Gate<boolean> = {
  id: "frontmatter.parser.quotedCrlf",
  summary: "Inside quotes, a CRLF stays a line break instead of becoming a space.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.113", value: true }],
  evidence,
};

export const escapedQuoteRefused: Gate<boolean> = {
  id: "frontmatter.parser.escapedQuote",
  summary: "A quoted value that ends in a backslash always fails the parse. Earlier, a quote further down can save it.",
  history: [{ since: "2.0.77", value: false }, { since: "2.1.113", value: true }],
  evidence,
};
