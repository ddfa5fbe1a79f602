import { UsageError } from "../../base/errors.ts";
import type { Platform } from "../../tables/releases/platforms.ts";
import type { VerifiedPlatform } from "./verify.ts";

const NO_MACOS = "macOS cannot be tried: releases run only on Linux, and on Wine for Windows.";
const NO_WINDOWS =
  "Windows was not tried: add --platform windows to run its build on Wine, which --setup-windows installs.";

/**
 * The builds to run, and a note on each of the team's platforms that is left out. Windows needs a set-up and takes
 * minutes, so it runs only when it is `asked` for, and never because the plugin `states` it.
 */
export function choosePlatforms(
  asked: readonly Platform[] | undefined,
  stated: readonly Platform[] = [],
): { platforms: VerifiedPlatform[]; notes: string[] } {
  const platforms = asked?.filter((platform) => platform !== "macos") ?? ["linux"];
  if (platforms.length === 0) throw new UsageError(NO_MACOS);
  const notes = [
    ...!asked && stated.includes("windows") ? [NO_WINDOWS] : [],
    ...(asked ?? stated).includes("macos") ? [NO_MACOS] : [],
  ];
  return { platforms, notes };
}
