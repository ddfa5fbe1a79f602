// What the command line uses of this layer. It is not public API.
export { type Edit, withLineEndsOf } from "./edit.ts";
export { UsageError } from "./errors.ts";
export { type Palette, PLAIN } from "./palette.ts";
export { basename, dirname, displayPath, folded, isWithin, join, normalize, relative, resolve } from "./path.ts";
export { type Extent, positionAt } from "./position.ts";
export { shellWord } from "./shell_word.ts";
export { clip, code, count, listed, printable } from "./text.ts";
export { compareText, groupBy, isRecord, textAt } from "./values.ts";
export { VERSION } from "./version.ts";
