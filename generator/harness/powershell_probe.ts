import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { UsageError } from "../../core/base/mod.ts";
import type { RunRecord, Setup } from "../../core/queries/mod.ts";
import source from "../../templates/powershell_probe.cs" with { type: "text" };
import { WINDOWS_NODE, wineFolder } from "./wine.ts";

/** A script for Node. On Wine, PowerShell does nothing unless it is given a console, as `windowsHide` does. */
const COMPILE = `const command = "Add-Type -Path Z:/case/probe.cs -OutputAssembly Z:/case/probe.dll";
child_process.execFileSync("pwsh", ["-NoProfile", "-NonInteractive", "-Command", command], { windowsHide: true });
fs.writeFileSync("Z:/case/out/probe", fs.readFileSync("Z:/case/probe.dll", "base64"));`;

/** A setup in which PowerShell runs no command of the model. PowerShell's own compiler builds the probe, once. */
export async function withPowerShellProbe(
  setup: Setup,
  run: (launcher: readonly string[], setup: Setup) => Promise<RunRecord>,
): Promise<Setup> {
  const file = path.join(wineFolder(), `probe-${createHash("sha256").update(source).digest("hex").slice(0, 12)}.dll`);
  if (!fs.existsSync(file)) {
    const { out, commands } = await run(WINDOWS_NODE, {
      platform: "windows",
      files: { "probe.cs": source },
      commands: [["-e", COMPILE]],
      prompt: null,
    });
    if (!out.probe) {
      throw new UsageError(`PowerShell does not work on Wine: ${commands[0]?.stderr || "it said nothing"}`);
    }
    fs.writeFileSync(`${file}.${process.pid}`, out.probe, "base64");
    fs.renameSync(`${file}.${process.pid}`, file);
  }
  return {
    ...setup,
    tools: { ...setup.tools, "probe.dll": file },
    env: { ...setup.env, DOTNET_STARTUP_HOOKS: String.raw`Z:\tools\probe.dll` },
  };
}
