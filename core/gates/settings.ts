import { type Gate, observed } from "./gate.ts";

export const settingsBomTolerated: Gate<boolean> = {
  id: "settings.tolerates.bom",
  summary: "A settings file that starts with a byte order mark is read.",
  history: [{ since: "2.0.12", value: false }, { since: "2.0.69", value: true }],
  evidence: observed("plugins/settings-file-tolerance"),
};
