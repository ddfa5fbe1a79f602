/** A permission rule: a whole tool, or some of its uses. */
export interface PermissionRule {
  readonly tool: string;
  /** The text between the brackets. Absent when the rule names the whole tool. */
  readonly specifier?: string;
}

/** Reads `Tool` or `Tool(specifier)`. Anything else, empty brackets included, gives `undefined`. */
export function parsePermissionRule(text: string): PermissionRule | undefined {
  const match = /^([\w*][\w*.:-]*)(?:\((.+)\))?$/s.exec(text);
  if (!match) return undefined;
  const [, tool, specifier] = match;
  if (specifier === undefined) return { tool };
  return specifier.trim() === "" ? undefined : { tool, specifier };
}

/** The text of a rule. */
export function formatPermissionRule({ tool, specifier }: PermissionRule): string {
  return specifier === undefined ? tool : `${tool}(${specifier})`;
}

/** Whether a rule is about spawning agents, under either name of that tool. */
export function isAgentRule({ tool }: PermissionRule): boolean {
  return tool === "Agent" || tool === "Task";
}
