/** An agent type as lookup compares it when nothing matches exactly: without case, white space, `-` and `_`. */
export function foldAgentType(type: string): string {
  return type.toLowerCase().replace(/[\s_-]/g, "");
}
