import type { Subject } from "./subject.ts";

/** A project agent with every tool, for the trials that must not depend on the plugin's own. */
export const PROBE = "muster-probe";

/** The probe's file, by path in the sandbox. */
export const PROBE_FILES: Readonly<Record<string, string>> = {
  [`project/.claude/agents/${PROBE}.md`]: `---\nname: ${PROBE}\ndescription: Makes the calls of a trial.\n---\nWork.\n`,
};

/** The policy with the probe in place of the plugin's main agent, which may lack the tools that a trial needs. */
export function probePolicy({ policy, spec }: Subject): Record<string, unknown> {
  return spec?.main === undefined ? policy : { ...policy, agent: PROBE };
}
