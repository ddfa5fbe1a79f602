import { UsageError } from "../../core/base/errors.ts";
import { isSkipped } from "../../core/model/agents/agent.ts";
import { folderAgentFiles } from "../../core/model/agents/folder_agents.ts";
import { type Told, toldOf } from "../../core/model/agents/listing.ts";
import { pluginAgentFiles } from "../../core/model/agents/plugin_agents.ts";
import { pluginAt } from "../../core/model/plugins/plugin.ts";
import type { RunRecord } from "../../core/queries/verify/run.ts";
import { Entry } from "../../core/source/entry.ts";
import { memorySource } from "../../core/source/memory.ts";
import { splitTools } from "../../core/syntax/tool_list.ts";
import { builtinAgents } from "../../core/tables/gates/builtins.ts";
import type { Release } from "../../core/tables/releases/release.ts";
import { FOLDERS, type Place, setupFor } from "./batch.ts";

/** What the resolver expects of one file in one place. `undefined` when the file is skipped. */
export type Predicted = Told & { readonly denied: readonly string[] } | undefined;

/** The ways in which releases word a listing that names no tool. */
const NO_NAMES = /^(All tools( except .*)?|\*|None|)$/s;

/** What the resolver makes of each file of a batch. */
export function predict(texts: readonly string[], release: Release): Record<Place, Predicted[]> {
  const root = Entry.open(memorySource(setupFor(texts).files));
  const [project, plugin] = [
    folderAgentFiles(root.at(FOLDERS.project), "project"),
    pluginAgentFiles(pluginAt(root.at(FOLDERS.plugin))),
  ].map((files) =>
    files.map(({ load }): Predicted => {
      const agent = load(release);
      if (isSkipped(agent)) return undefined;
      return {
        ...toldOf(agent, release) ?? unlisted(agent.id),
        denied: splitTools(agent.fields.get("disallowedTools")),
      };
    })
  );
  return { project, plugin };
}

/** The agents that a real session loaded, without the built-in ones. */
export function toldIn({ init, requests, hung, stderr }: RunRecord): Told[] {
  const listing = textsIn(requests.map(({ body }) => body)).find((text) => text.includes("\n- general-purpose: "));
  if (!init?.agents || listing === undefined) {
    throw new UsageError(`the session listed no agents: ${hung ? "it hung" : stderr.trim() || "it gave no reason"}`);
  }
  const builtins = new Set(builtinAgents.history.flatMap(({ value }) => value));
  return init.agents.map(String).filter((id) => !builtins.has(id)).map((listed) => {
    const id = whole(listed, listing);
    const opening = `\n- ${id}: `;
    const start = listing.indexOf(opening);
    const entry = start < 0
      ? null
      : /^(.*?) \(Tools: (.*?)\)(?=\n- |\n\n|\n?$)/s.exec(listing.slice(start + opening.length));
    if (!entry) return unlisted(id);
    return { id, description: entry[1], tools: NO_NAMES.test(entry[2]) ? null : entry[2] };
  });
}

function unlisted(id: string): Told {
  return { id, description: "(loaded, but not listed)", tools: null };
}

/** Old releases print their output in pieces, which can cut a character in two. The listing has it whole. */
function whole(id: string, listing: string): string {
  const [before, after] = id.split("\ufffd\ufffd");
  const end = after === undefined ? -1 : listing.indexOf(`${after}: `);
  return end < 0 ? id : before + listing.slice(end - 2, end) + after;
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
