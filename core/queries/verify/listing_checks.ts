// Holds the lists in a session's start-up event to the plugin's files.
import { once } from "../../base/once.ts";
import { listed } from "../../base/text.ts";
import { itemsOf, valueAt } from "../../base/values.ts";
import { pluginMcpMaps } from "../../model/mcp/servers.ts";
import { serverId, serversIn } from "../../model/servers/written.ts";
import type { Session } from "../../model/session/session.ts";
import { pluginSkills } from "../../model/skills/plugin_skills.ts";
import { loadedSkill, type SkillFile, type SkillSource } from "../../model/skills/skill.ts";
import type { Release } from "../../tables/releases/release.ts";
import { passes } from "../../tables/releases/spans.ts";
import type { RunRecord } from "./run.ts";
import type { Subject } from "./subject.ts";
import { type Checks, MAIN, requestOf, type Topic, type Verdict, verdict } from "./trial.ts";

const UNFORESEEN = "it loads, although Muster predicted that it would not";

/** What gives a skill or command on some release of the target, each with its newest id. */
const promisedSkills = once(({ plugin, target }: Subject) =>
  new Map<SkillFile, string>(
    pluginSkills(plugin).files.flatMap((file) =>
      [...passes(target, (release) => loadedSkill(file, release))]
        .flatMap(({ value }): [SkillFile, string][] => value ? [[file, value.id]] : [])
    ),
  )
);

/** Each skill and command must be a slash command, or else be one that Claude is told of. */
export function skillChecks(subject: Subject, session: Session, release: Release): Checks[] {
  const promised = [...promisedSkills(subject)].map(([file, id]) => ({
    file,
    id: loadedSkill(file, release)?.id ?? id,
  }));
  const { loaded, notLoaded } = session.skills();
  const own = new Map(loaded.filter(({ plugin }) => plugin).map((skill) => [skill.id, skill]));
  // What only this session's loader finds, such as a workflow, is promised too.
  const kinds = new Map<string, SkillSource>([...promised.map(({ file, id }) => [id, file] as const), ...own]);
  if (kinds.size === 0) return [];
  return [{
    predicted: [...own.values()].map(({ id, invocable }) => [id, invocable]),
    evaluate(record) {
      const commands = itemsOf(record.init!.slash_commands).map(String);
      return [
        ...[...kinds].map(([id, { kind, file }]) => {
          const [promise, skill] = [`the ${kind} ${id} loads`, own.get(id)];
          if (commands.includes(id)) return verdict("skills", promise, { mispredicted: !skill && UNFORESEEN });
          if (!skill || skill.invocable) {
            const reason = notLoaded.find((lost) => lost.file === file)?.reason;
            return verdict("skills", promise, { broken: absence(subject, record, reason) });
          }
          const isHidden = !isMentioned(id, record);
          return verdict("skills", promise, {
            untried: isHidden && "it is in none of the lists that a session starts with",
          });
        }),
        noOther(subject, "skills", "skill or command", commands, `${subject.plugin.name}:`, [...kinds.keys()]),
      ];
    },
  }];
}

/** Each MCP server must be listed. Whether it connects depends on programs and a network that the sandbox lacks. */
export function serverChecks(subject: Subject, session: Session): Checks[] {
  const maps = pluginMcpMaps(subject.plugin);
  if (maps.length === 0) return [];
  const { loaded, notLoaded } = session.mcpServers();
  const predicted = loaded.map(({ id }) => id);
  const reasons = new Map(notLoaded.flatMap(({ server, reason }) => server ? [[serverId(server), reason]] : []));
  const lostFiles = notLoaded.filter(({ server }) => !server);
  // A file may have keys that are not servers. The model says which are, unless it has lost the whole plugin.
  const promised = new Set(
    session.plugins.length > 0 ? [...predicted, ...reasons.keys()] : maps.flatMap(serversIn).map(serverId),
  );
  return [{
    predicted,
    evaluate(record) {
      const servers = itemsOf(record.init!.mcp_servers).map((server) => String(valueAt(server, "name")));
      return [
        ...lostFiles.map(({ file, reason }) => verdict("mcp", `${file.name} has MCP servers`, { broken: reason })),
        ...[...promised].map((id) =>
          verdict("mcp", `the MCP server ${id} is listed`, {
            broken: !servers.includes(id) && absence(subject, record, reasons.get(id)),
            mispredicted: !predicted.includes(id) && UNFORESEEN,
          })
        ),
        noOther(subject, "mcp", "MCP server", servers, `plugin:${subject.plugin.name}:`, [...promised]),
      ];
    },
  }];
}

/** Whether Claude is told of a skill. Some releases list skills in a tool's description, which the record lacks. */
function isMentioned(id: string, record: RunRecord): boolean {
  const { system, text } = requestOf(record, MAIN)!;
  return `${system}\n${text}`.split("\n").some((line) => line === `- ${id}` || line.startsWith(`- ${id}: `));
}

function absence({ plugin }: Subject, { init }: RunRecord, reason?: string): string {
  if (init!.plugins?.every(({ name }) => name !== plugin.name)) return "the whole plugin failed to load";
  return `it did not load${reason ? `: ${reason}` : ""}`;
}

function noOther(
  { plugin }: Subject,
  topic: Topic,
  noun: string,
  observed: readonly string[],
  prefix: string,
  promised: readonly string[],
): Verdict {
  const others = observed.filter((id) => id.startsWith(prefix) && !promised.includes(id));
  return verdict(topic, `${plugin.name} has no other ${noun}`, {
    mispredicted: others.length > 0 && `it also has ${listed(others)}`,
  });
}
