/** Whether a text is what UTF-16 looks like when it is read as UTF-8: two broken bytes, if any, then a NUL by each letter. */
export function isUtf16(text: string): boolean {
  return /^(?:\uFFFD\uFFFD)?(?:[^\0]\0|\0[^\0])/.test(text);
}

/** The form of it that Windows saves: little-endian, with a byte order mark. */
export function isWindowsUtf16(text: string): boolean {
  return /^\uFFFD\uFFFD[^\0]\0/.test(text);
}

/** What to do about any other encoding. */
export const SAVE_AS_UTF8 = "save the file as UTF-8";
