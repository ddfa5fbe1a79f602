import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { promisify } from "node:util";
import type { Screen, TerminalStep } from "../../core/queries/verify/run.ts";

/** A new dialog ignores keys at first, and a key right after text counts as part of a paste. */
const KEY_PAUSE_MS = 1000;
const POLL_MS = 100;
/** How much of a typed text is looked for on the screen, where a long one wraps. */
const ECHO_LENGTH = 20;

interface Terminal {
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  /** The limit for each step. */
  readonly seconds: number;
}

/** Drives a session in tmux, and gives the screen at each step, up to the first whose `wait` did not match. */
export async function atTerminal(
  command: readonly string[],
  steps: readonly TerminalStep[],
  { cwd, env, seconds }: Terminal,
): Promise<Screen[]> {
  // The last screen stays when the release exits.
  fs.writeFileSync("/tmp/tmux.conf", "set -g remain-on-exit on\n");
  async function tmux(...args: string[]): Promise<string> {
    // To tmux, a semicolon at the end of an argument ends the command.
    const literal = args.map((arg) => arg.replace(/;$/, "\\;"));
    const options = ["-u", "-S", "/tmp/tmux", "-f", "/tmp/tmux.conf"];
    return (await promisify(execFile)("tmux", [...options, ...literal], { env: { LANG: "C.UTF-8", ...env } })).stdout;
  }
  const send = (...keys: string[]): Promise<string> => delay(KEY_PAUSE_MS).then(() => tmux("send-keys", ...keys));
  async function waitFor(isReady: (text: string) => boolean): Promise<Screen> {
    for (const deadline = Date.now() + seconds * 1000;; await delay(POLL_MS)) {
      const text = await tmux("capture-pane", "-p");
      const matched = isReady(text);
      if (matched || Date.now() > deadline || /^Pane is dead/m.test(text)) return { matched, text: text.trimEnd() };
    }
  }

  // `env` keeps tmux from handing a command of one word to a shell.
  await tmux("new-session", "-d", "-x", "120", "-y", "50", "-c", cwd, "env", ...command);
  const screens: Screen[] = [];
  for (const { wait = "", if: condition = "", type, key } of steps) {
    const screen = await waitFor((text) => new RegExp(wait).test(text));
    screens.push(screen);
    if (!screen.matched) break;
    if (!new RegExp(condition).test(screen.text)) continue;
    if (type) {
      await send("-l", "--", type);
      // A busy release would read the text and the key together, as a paste.
      await waitFor((text) => text.includes(type.slice(0, ECHO_LENGTH)));
    }
    if (key) await send(key);
  }
  await tmux("kill-server");
  return screens;
}

/** Answers the dialogs of a first start, unless the case brings its own `.claude.json`. */
export function skipOnboarding(cwd: string, env: Terminal["env"]): void {
  const onWindows = "WINEPREFIX" in env;
  const file = onWindows ? "/case/home/.claude/.claude.json" : "/case/home/.claude.json";
  if (fs.existsSync(file)) return;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const state = {
    hasCompletedOnboarding: true,
    theme: "dark",
    customApiKeyResponses: { approved: [env.ANTHROPIC_API_KEY], rejected: [] },
    projects: { [onWindows ? `Z:${cwd}` : cwd]: { hasTrustDialogAccepted: true } },
  };
  fs.writeFileSync(file, JSON.stringify(state));
}
