// What the command line uses of this layer. It is not public API.
export { isUtf16 } from "./encoding.ts";
export { parseJson } from "./json.ts";
