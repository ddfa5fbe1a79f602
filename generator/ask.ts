import { isCancel, select, text } from "@clack/prompts";
import process from "node:process";
import { UsageError } from "../core/base/mod.ts";

/** Asks for a line of text until `fault` has nothing against it. Enter alone gives `fallback`. */
export async function askText(
  message: string,
  fallback: string,
  fault: (answer: string) => string | undefined,
): Promise<string> {
  const validate = (typed = "") => typed.trim() ? fault(typed.trim()) : undefined;
  const options = { message, placeholder: fallback, defaultValue: fallback, validate, output: process.stderr };
  return answered<string>(await text(options)).trim() || fallback;
}

/** Asks for one of several values, each with a hint. The first is the default. */
export async function askChoice(message: string, hints: Readonly<Record<string, string>>): Promise<string> {
  const options = Object.entries(hints).map(([value, hint]) => ({ value, hint }));
  return answered<string>(await select({ message, options, output: process.stderr }));
}

function answered<T>(answer: T | symbol): T {
  if (isCancel(answer)) throw new UsageError("cancelled; nothing was written");
  return answer as T;
}
