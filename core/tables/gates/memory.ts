import { type Gate, observed } from "./gate.ts";

export const memoryDelivered: Gate<boolean> = {
  id: "memory.delivered",
  summary: "The MEMORY.md of auto memory, and that of an agent with a memory field, reach the model.",
  history: [{ since: "2.1.31", value: false }, { since: "2.1.59", value: true }],
  evidence: observed("context/memory-cut"),
};

export const memoryLines: Gate<number> = {
  id: "memory.maxLines",
  summary: "How many lines of a MEMORY.md are delivered. Frontmatter and comments count.",
  history: [{ since: "2.1.59", value: 200 }],
  evidence: observed("context/memory-cut"),
};

export const memoryCharacters: Gate<number | null> = {
  id: "memory.maxCharacters",
  summary: "How many characters of a MEMORY.md are delivered, in whole lines. null is no limit.",
  history: [{ since: "2.1.59", value: null }, { since: "2.1.83", value: 25_000 }],
  evidence: observed("context/memory-cut"),
};

export const memoryFolderSetting: Gate<boolean> = {
  id: "memory.directorySetting",
  summary: "The autoMemoryDirectory setting moves auto memory.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.74", value: true }],
  evidence: observed("context/moved-instructions"),
};
