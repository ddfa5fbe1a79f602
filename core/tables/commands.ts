/** Built-in commands that control the session. Those that only send a prompt, such as `/review`, are meant to be replaced. */
export const BUILTIN_COMMANDS: readonly string[] = `
  add-dir agents bug clear compact config context cost exit export help hooks ide login logout mcp memory model
  permissions plan plugin rename resume rewind sandbox skills status tasks theme usage
`.trim().split(/\s+/);
