import { code } from "../base/text.ts";

const DEVICE = /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[1-9¹²³])(?= *(?:\.|$))/i;

/** Why Windows does not allow the name of a file or folder, if it does not. */
export function whyInvalidOnWindows(name: string): string | undefined {
  const device = DEVICE.exec(name)?.[0];
  if (device) return `${code(device)} is the name of a device`;
  const character = [...name].find((character) => character < " " || '<>:"\\|?*'.includes(character));
  if (character) return `a name cannot contain ${code(character)}`;
  return /[. ]$/.test(name) ? "a name cannot end in a dot or a space" : undefined;
}
