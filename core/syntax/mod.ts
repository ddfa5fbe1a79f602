// What the command line uses of this layer. It is not public API.
export { parseJson } from "./json.ts";
