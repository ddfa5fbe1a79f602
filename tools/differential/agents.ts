import type { Told } from "../../core/model/agents/listing.ts";
import * as agentFiles from "../../core/tables/gates/agent_files.ts";
import { runOnRelease } from "../../generator/harness/run.ts";
import { setupFor, traced } from "./batch.ts";
import { generate } from "./generate.ts";
import { predict, toldIn } from "./outcome.ts";
import type { Subject } from "./subject.ts";

/** Each file as a project's and as a plugin's agent. */
export const AGENTS: Subject<Told & { readonly denied?: readonly string[] }> = {
  gates: Object.values(agentFiles),
  generate,
  predict,
  load: async (version, texts) => toldIn(await runOnRelease(version, setupFor(texts))),
  traced,
  difference(predicted, observed) {
    if (predicted.id !== observed.id) return "id";
    if (predicted.description !== observed.description) return "description";
    // Later releases leave out of the listing an entry that `disallowedTools` holds too.
    const allowed = predicted.tools?.split(", ").filter((entry) => !predicted.denied?.includes(entry)).join(", ") ||
      null;
    return observed.tools === predicted.tools || observed.tools === allowed ? undefined : "tools";
  },
};
