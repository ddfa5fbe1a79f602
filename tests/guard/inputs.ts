/** Hook inputs of one session, in the shapes that real releases send. */
const hook = (hook_event_name, rest) => ({ session_id: "s1", hook_event_name, ...rest });

export const lines = (count, topic = "cache") =>
  Array.from({ length: count }, (_, n) => `The ${topic} in src/part_${n}.ts is a Map<string, Entry> & never cleared.`);

export const REPORT = lines(12).join("\n");
export const BRIEF = "Review the change to the store.\nLook for races between writers.\nReport only what you can show.";

export const user = (prompt = "Next, please.") => hook("UserPromptSubmit", { prompt });

export const call = (prompt, type = "kit:worker") =>
  hook("PreToolUse", { tool_name: "Agent", tool_input: { prompt, subagent_type: type } });

export const send = (to, message) => hook("PreToolUse", { tool_name: "SendMessage", tool_input: { to, message } });

export const after = (input, tool_response) => ({ ...input, hook_event_name: "PostToolUse", tool_response });

export const launched = (agentId, prompt, type) => after(call(prompt, type), { status: "async_launched", agentId });

export const finished = (agentId, prompt, text, type) =>
  after(call(prompt, type), { status: "completed", agentId, content: [{ type: "text", text }] });

export const stop = (agent_id, last_assistant_message) => hook("SubagentStop", { agent_id, last_assistant_message });

export const handBack = (agent_id, message) =>
  hook("PreToolUse", { agent_id, tool_name: "SubagentHandback", tool_input: { message } });
