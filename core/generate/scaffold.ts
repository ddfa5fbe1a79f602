import { type Platform, PLATFORMS } from "../tables/releases/platforms.ts";
import { TESTS_FILE } from "./spec/policy_tests.ts";
import { defaultPolicy } from "./default_policy.ts";
import readmeTemplate from "../../templates/README.md" with { type: "text" };
import delegation from "../../templates/delegation.md" with { type: "text" };
import gitattributes from "../../templates/gitattributes" with { type: "text" };
import specTemplate from "../../templates/spec.yaml" with { type: "text" };
import { UsageError } from "../base/errors.ts";
import { shellWord } from "../base/shell_word.ts";
import { code, listed } from "../base/text.ts";
import { firstSentence } from "../guard/delegation.ts";
import { Entry } from "../source/entry.ts";
import { memorySource } from "../source/memory.ts";
import { stringify } from "../syntax/yaml.ts";
import { DEFAULT_TARGET } from "../tables/gates/defaults.ts";
import { pinnedQuery, type Target, targetFrom, withSetting } from "../tables/releases/target.ts";
import { deriveFiles, ownAgents } from "./derived/derive.ts";
import { leadAgent } from "./derived/main_agent.ts";
import { isDenied, lowerDenyRules } from "./derived/rules.ts";
import { withBothShells } from "./derived/twins.ts";
import { type Files, fill, type Output } from "./files.ts";
import { type Preset, type PresetName, PRESETS } from "./presets.ts";
import { DEFAULT_NAME, newNameFault } from "./spec/name.ts";
import { installId, marketplaceName } from "./spec/repository.ts";
import { SPEC_SHAPE } from "./spec/schema.ts";
import { conform } from "./spec/shape.ts";
import { type Spec, SPEC_FILE } from "./spec/spec.ts";

/** Options for {@link scaffold}. */
export interface ScaffoldOptions {
  /** Default: `team-kit`. */
  readonly name?: string;
  /** Default: `team`. */
  readonly preset?: PresetName;
  /** Default: every release on which the guard has all that it needs. A moving target is stored as a range. */
  readonly target?: string | Target;
  /** Where the team works. Default: the target's platforms, else all three. */
  readonly platforms?: readonly Platform[];
  /** What the manifest and the marketplace entry say about the plugin. */
  readonly description?: string;
  /** The name of whoever looks after the plugin. */
  readonly owner?: string;
  /** `owner/repo` on GitHub, or a git URL. */
  readonly repository?: string;
  /** The name of a marketplace that offers the plugin from above. Default: the folder is its own marketplace. */
  readonly marketplace?: string;
  /** Rules to add to the default ones. */
  readonly deny?: readonly string[];
  /** Default: 1. */
  readonly maxDepth?: number;
  /** Default: 8. */
  readonly maxConcurrent?: number;
  /** Default: `auto`. */
  readonly runtime?: Spec["guard"]["runtime"];
}

/**
 * Every file of a new plugin.
 *
 * ```ts
 * import { deepStrictEqual } from "node:assert";
 *
 * const { files } = scaffold({ name: "kit", deny: ["Agent(kit:review:*)"] });
 * const deny: string[] = JSON.parse(files["settings/project.json"]).permissions.deny;
 * deepStrictEqual(deny.filter((rule) => rule.startsWith("Agent")), [
 *   "Agent(kit:review:reviewer)",
 *   "Agent(kit:review:security)",
 * ]);
 * ```
 *
 * @throws {UsageError} when an option has a value that a spec cannot hold.
 */
export function scaffold(options: ScaffoldOptions = {}): Output & { readonly spec: Spec } {
  const { preset = "team", target: query = DEFAULT_TARGET } = options;
  if (!Object.hasOwn(PRESETS, preset)) {
    throw new UsageError(`there is no preset ${code(preset)}; choose ${listed(Object.keys(PRESETS), "or")}`);
  }
  const given = targetFrom(query);
  const target = withSetting(given, { platforms: options.platforms ?? given.platforms ?? PLATFORMS });
  const spec = specFrom(options, target, PRESETS[preset]);
  const agents = agentFiles(PRESETS[preset], spec, target);
  const folder = Entry.open(memorySource(agents));
  const derived = deriveFiles(folder, spec);
  const files = {
    [SPEC_FILE]: specText(spec),
    [TESTS_FILE]: defaultPolicy(target).tests,
    ...agents,
    "delegation.md": delegation,
    "README.md": readmeText(spec, ownAgents(folder, spec.name, target)),
    ".gitattributes": gitattributes,
    ...derived.files,
  };
  const pinned = target.moving ? [`The target ${code(target.query)} is stored as ${code(spec.target)}.`] : [];
  return { spec, files, notes: [...new Set([...target.notes, ...pinned, ...derived.notes])] };
}

function agentFiles({ agents: templates, lead }: Preset, spec: Spec, target: Target): Files {
  const withShells = (text: string): string =>
    text.replace(/(?<=^tools: ).*/m, (tools) => withBothShells(tools.split(", "), target).join(", "));
  const agents = Object.fromEntries(Object.entries(templates).map(([path, text]) => [path, withShells(text)]));
  if (!lead) return agents;
  const ids = ownAgents(Entry.open(memorySource(agents)), spec.name, target).map(({ id }) => id);
  const denied = lowerDenyRules(spec, target, ids).agents;
  return { "agents/lead.md": leadAgent(ids.filter((id) => !isDenied(id, denied)), target), ...agents };
}

function specFrom(options: ScaffoldOptions, target: Target, { lead }: Preset): Spec {
  const name = options.name ?? DEFAULT_NAME;
  const fault = newNameFault(name, target.platforms);
  if (fault) throw new UsageError(fault);
  const wanted = {
    name,
    main: lead ? `${name}:lead` : null,
    description: options.description ?? null,
    owner: { name: options.owner ?? null },
    repository: options.repository ?? null,
    marketplace: options.marketplace ?? null,
    target: pinnedQuery(target),
    platforms: target.platforms,
    limits: { depth: options.maxDepth ?? null, concurrent: options.maxConcurrent ?? null },
    deny: [...new Set([...defaultPolicy(target).deny, ...(options.deny ?? []).map((rule) => rule.trim())])],
    ask: defaultPolicy(target).ask,
    allow: [],
    settings: {},
    managed: {},
    mcp: {},
    guard: { runtime: options.runtime ?? null },
  };
  return conform(wanted, SPEC_SHAPE, (_, problem) => {
    throw new UsageError(problem);
  }) as Spec;
}

function specText(spec: Spec): string {
  return fill(specTemplate, {
    format: spec.format,
    name: scalar(spec.name),
    plugin: spec.name,
    version: spec.version,
    description: scalar(spec.description),
    owner: scalar(spec.owner.name),
    repository: spec.repository ? `repository: ${scalar(spec.repository)}` : "# repository: OWNER/REPO",
    marketplace: spec.marketplace ? `marketplace: ${scalar(spec.marketplace)}` : "# marketplace: NAME",
    main: spec.main ? `main: ${scalar(spec.main)}` : `# main: ${spec.name}:lead`,
    target: JSON.stringify(spec.target),
    platforms: spec.platforms!.join(", "),
    deny: list(spec.deny),
    ask: list(spec.ask ?? []),
    ...spec.limits,
    relay: spec.guard.relay,
    runtime: spec.guard.runtime,
  });
}

/** Texts as a YAML list, from just after its key's colon. */
function list(texts: readonly string[]): string {
  return texts.map((text) => `\n  - ${scalar(text)}`).join("") || " []";
}

/** Text as a YAML value on one line, quoted where it has to be. */
function scalar(text: string): string {
  const plain = stringify(text, { lineWidth: 0 }).trimEnd();
  return plain.includes("\n") ? JSON.stringify(text) : plain;
}

function readmeText(spec: Spec, agents: readonly { id: string; description: string }[]): string {
  const { name, repository, marketplace } = spec;
  return fill(readmeTemplate, {
    name,
    agents: agents.map(({ id, description }) => `- \`${id}\`: ${firstSentence(description)}`).join("\n"),
    offered: marketplace ? "The marketplace at the repository's root lists it." : "This folder is its own marketplace.",
    where: repository ? "Once it is pushed, each teammate runs:" : "At the root of a clone, each teammate runs:",
    marketplace: shellWord(marketplaceName(spec)),
    id: shellWord(installId(spec)),
    source: shellWord(repository ?? "./"),
  });
}
