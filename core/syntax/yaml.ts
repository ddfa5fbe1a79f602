import { parseDocument as parse } from "yaml";

export { Document, isAlias, isMap, isNode, isScalar, isSeq, Lexer, stringify, visit } from "yaml";

/**
 * yaml's `parseDocument`, kept from the environment. Its build for Node and Deno looks up `LOG_TOKENS` and `LOG_STREAM`
 * at every token: that throws without Deno's permission, and prints debugging output when one is set. Parsing is
 * synchronous, so no other code sees the empty environment.
 */
export const parseDocument: typeof parse = (text, options) => {
  const host = (globalThis as { process?: { env: unknown } }).process ?? { env: undefined };
  const { env } = host;
  host.env = {};
  try {
    return parse(text, options);
  } finally {
    host.env = env;
  }
};
