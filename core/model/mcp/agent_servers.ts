import { code } from "../../base/text.ts";
import { entriesOf, isRecord } from "../../base/values.ts";
import type { Release } from "../../tables/releases/release.ts";
import { typeOf } from "../servers/config_flaws.ts";
import { mcpFlaws } from "./config.ts";

/** Why `mcpServers` in an agent's frontmatter, or an item of it, starts no server. */
export interface AgentServerFlaw {
  /** The server, when the flaw is in its configuration. */
  readonly name?: string;
  readonly reason: string;
  readonly advice: string;
}

/** The flaws in the value of an agent's `mcpServers`. The agent loads all the same, and so do its other servers. */
export function agentServerFlaws(value: unknown, release: Release): AgentServerFlaw[] {
  const advice = "make it a list in which each item is a server's name, or `NAME:` with the configuration below it";
  if (value === undefined || value === null) return [];
  if (!Array.isArray(value)) return [{ reason: `it is ${typeOf(value)}, not a list`, advice }];
  return value.filter(isRecord).flatMap((item): AgentServerFlaw[] => {
    const [first, second] = entriesOf(item);
    if (second) return [{ reason: `one item has both ${code(first[0])} and ${code(second[0])}`, advice }];
    return first ? mcpFlaws(first[1], release).map(({ reason, advice }) => ({ name: first[0], reason, advice })) : [];
  });
}
