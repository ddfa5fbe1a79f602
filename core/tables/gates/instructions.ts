import { type Gate, observed } from "./gate.ts";

export const rulesLoad: Gate<boolean> = {
  id: "instructions.rules",
  summary: "The Markdown files in .claude/rules/ load.",
  history: [{ since: "2.0.12", value: false }, { since: "2.0.64", value: true }],
  evidence: observed("context/load-order"),
};

export const filesArriveOnRead: Gate<boolean> = {
  id: "instructions.onRead",
  summary: "A rule with paths and a subfolder's CLAUDE.md arrive after a Read of a matching file.",
  history: [{ since: "2.1.62", value: true }],
  evidence: observed("terminal/compaction", "terminal"),
  variants: {
    headless: {
      history: [
        { since: "2.0.12", value: false },
        { since: "2.1.64", value: true },
        { since: "2.1.67", value: false },
        { since: "2.1.69", value: true },
      ],
      evidence: observed("context/load-order"),
    },
  },
};

export const importHops: Gate<number> = {
  id: "instructions.importHops",
  summary: "How many imports in a row are followed from a CLAUDE.md or a rule.",
  history: [{ since: "2.0.12", value: 4 }],
  evidence: observed("context/imports"),
};

export const importPunctuationDropped: Gate<boolean> = {
  id: "instructions.importPunctuation",
  summary: "An import works with a full stop, a comma or the like right after it. Earlier it silently loads nothing.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.339", value: true }],
  evidence: observed("context/imports"),
};

export const refusedExtensions: Gate<readonly string[]> = {
  id: "instructions.refusedExtensions",
  summary: "Extensions with which an import loads nothing, even of text. One that was not tried is taken to load.",
  history: [{ since: "2.0.12", value: [] }, {
    since: "2.1.2",
    value: [
      ..."dockerfile docx example feature hcl http ipynb j2 jpg json5 jsonc jsonl m markdown mdc mdx mmd".split(" "),
      ..."mod nim nix pdf png prisma puml sample sol sum svg template tf tfvars tmpl tsv xlsx zig zip".split(" "),
    ],
  }],
  evidence: observed("context/import-extensions"),
};

export const commentsStripped: Gate<boolean> = {
  id: "instructions.commentsStripped",
  summary: "Block HTML comments are taken out of instruction files.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.72", value: true }],
  evidence: observed("context/imports"),
};

export const instructionBytes: Gate<number> = {
  id: "instructions.maxBytes",
  summary: "The size in bytes past which an instruction file is skipped whole.",
  history: [{ since: "2.1.240", value: 4_194_304 }],
  evidence: observed("context/size-cap"),
};

export const agentsMdFallback: Gate<boolean> = {
  id: "instructions.agentsMd",
  summary: "AGENTS.md loads when no CLAUDE.md or CLAUDE.local.md lies in the working directory or above it.",
  history: [{ since: "2.1.240", value: false }, { since: "2.1.281", value: true }],
  evidence: observed("context/agents-md-fallback"),
};

export const uninstructedBuiltins: Gate<readonly string[]> = {
  id: "instructions.uninstructedBuiltins",
  summary: "The built-in agents that get no instruction file, not even the managed one.",
  history: [{ since: "2.0.77", value: [] }, { since: "2.1.84", value: ["Explore", "Plan"] }],
  evidence: observed("context/subagent-instructions"),
};

export const addedFoldersInstruct: Gate<boolean> = {
  id: "instructions.addDir",
  summary: "With CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD, the instruction files of an --add-dir folder load.",
  history: [{ since: "2.0.12", value: false }, { since: "2.1.20", value: true }],
  evidence: observed("context/moved-instructions"),
};

export const excludesApply: Gate<boolean> = {
  id: "instructions.excludes",
  summary: "The claudeMdExcludes setting keeps out the instruction files that it matches.",
  history: [{ since: "2.1.85", value: true }],
  evidence: observed("context/instruction-forms"),
};
