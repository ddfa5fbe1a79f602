import template from "../../../templates/add/agent.md" with { type: "text" };
import { UsageError } from "../../base/errors.ts";
import { relative } from "../../base/path.ts";
import { code } from "../../base/text.ts";
import { MANIFEST_FILE, pluginManifest } from "../../generate/derived/manifests.ts";
import { isDenied, lowerRules, rulesOf } from "../../generate/derived/rules.ts";
import { withBothShells } from "../../generate/derived/twins.ts";
import { fill, jsonFile } from "../../generate/files.ts";
import { parseSpec } from "../../generate/spec/parse.ts";
import { type Spec, SPEC_FILE, specTarget } from "../../generate/spec/spec.ts";
import { type Agent, declaredTools, isSkipped } from "../../model/agents/agent.ts";
import { pluginAgentFiles } from "../../model/agents/plugin_agents.ts";
import { Entry } from "../../source/entry.ts";
import type { Source } from "../../source/source.ts";
import { isAgentRule, parsePermissionRule } from "../../syntax/permission.ts";
import { splitTools } from "../../syntax/tool_list.ts";
import { stringify } from "../../syntax/yaml.ts";
import { passes } from "../../tables/releases/spans.ts";
import type { Target } from "../../tables/releases/target.ts";
import { withFiles } from "../sources.ts";
import { requiredSpec } from "../sync/sync.ts";
import { type Addition, descriptionLine, listedInManifest, requireName, requireNew } from "./addition.ts";

/** Options for {@link addAgent}. */
export interface AddAgentOptions {
  /** The plugin's folder. Default: `/`. */
  readonly dir?: string;
  /** When to delegate to it. Default: a placeholder. */
  readonly description?: string;
  /** Separated by commas. For Windows, `Bash` brings `PowerShell` along. Default: `Read, Grep, Glob`. */
  readonly tools?: string;
  /** Default: none, so it inherits one. */
  readonly model?: string;
}

/**
 * A new agent, at a path below `agents/` such as `review/api`.
 *
 * ```ts
 * import { strictEqual } from "node:assert";
 * import { memorySource } from "../../../mod.ts";
 *
 * strictEqual(addAgent(memorySource({ "muster.yaml": "name: kit" }), "review/api").id, "kit:review:api");
 * ```
 *
 * @throws {UsageError} when the path is unusable, or its file or id is taken.
 */
export function addAgent(source: Source, place: string, options: AddAgentOptions = {}): Addition {
  const folder = Entry.open(source, options.dir);
  const parts = place.replace(/^(?:\.\/)?agents[\\/]|\.md$/g, "").split(/[\\/]/);
  for (const part of parts) requireName(part, `each part of the path ${code(place)}`);
  const path = `agents/${parts.join("/")}.md`;
  const text = agentText(parts.at(-1)!, options, specTarget(requiredSpec(folder)));
  const listing = listedInManifest(folder, "agents", requiredSpec(folder).manifest?.agents, path);
  requireNew(folder, path, text);

  const spec = parseSpec(listing[SPEC_FILE] ?? folder.at(SPEC_FILE).text!);
  const manifest = jsonFile(pluginManifest(spec, specTarget(spec)));
  const after = Entry.open(withFiles(source, folder.path, { [path]: text, [MANIFEST_FILE]: manifest }), folder.path);
  const agents = agentsIn(after, spec);
  const id = agents.findLast(({ file }) => file === after.at(path))?.id;
  if (!id) throw new UsageError(`no release of the target would load ${code(path)}; is a folder above it a link?`);
  const duplicate = agents.find((agent) => agent.id === id && agent.file !== after.at(path));
  if (duplicate) {
    throw new UsageError(`${code(relative(folder.path, duplicate.file!.path))} already has the id ${code(id)}`);
  }

  const rule = rulesOf(spec, "deny").find((rule) =>
    isDenied(id, lowerRules("deny", [rule], { name: spec.name, target: specTarget(spec), ids: [id] }).agents)
  );
  const notes = rule
    ? [
      `${code(id)} is denied, by ${
        code(rule)
      } in ${SPEC_FILE}. Run \`muster apply\` again where the policy is applied.`,
    ]
    : mainAgentNotes(id, agents.findLast((agent) => agent.id === spec.main), folder);
  return { files: { [path]: text, ...listing }, path, id, notes };
}

function agentText(
  name: string,
  { description, tools = "Read, Grep, Glob", model }: AddAgentOptions,
  target: Target,
): string {
  const entries = splitTools(tools.replace(/\s+/g, " "));
  if (entries.length === 0) throw new UsageError("the list of tools is empty");
  if (model !== undefined && !/^\S+$/.test(model)) throw new UsageError(`${code(model)} is not a model name`);
  const lines = [
    stringify({ name }),
    descriptionLine(description ?? `Takes on ${name} work. Use only when asked for by name.`),
    stringify({ tools: withBothShells(entries, target).join(", "), model }, { lineWidth: 0 }),
  ];
  return fill(template, { frontmatter: lines.map((line) => line.trimEnd()).join("\n") });
}

/** What each release of the target makes of each agent file, oldest first. */
function agentsIn(folder: Entry, spec: Spec): Agent[] {
  const files = pluginAgentFiles({ folder, name: spec.name });
  return [...passes(specTarget(spec), (release) => files.map((file) => file.load(release)))]
    .flatMap(({ value }) => value.flatMap((result) => isSkipped(result) ? [] : [result]));
}

function mainAgentNotes(id: string, main: Agent | undefined, folder: Entry): string[] {
  if (!main || main.id === id) return [];
  const lists = (declaredTools(main) ?? []).flatMap((entry) => parsePermissionRule(entry) ?? []).filter(isAgentRule);
  if (lists.length === 0 || lists.some(({ specifier }) => !specifier || splitTools(specifier).includes(id))) return [];
  const file = relative(folder.path, main.file!.path);
  return [
    `${code(main.id)} starts only the agents that it lists: add ${code(id)} to ${lists[0].tool}(...) in ${file}.`,
  ];
}
