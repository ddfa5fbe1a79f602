import { UsageError } from "../../base/errors.ts";
import { type Position, positionAt } from "../../base/position.ts";
import { parseCall, type ToolCall } from "../../model/permissions/call.ts";
import { MANUAL_MODE, PERMISSION_MODES } from "../../tables/permission_modes.ts";
import { readYaml } from "./parse.ts";
import type { Shape } from "./shape.ts";
import { FORMAT } from "./spec.ts";

/** The name of a policy's tests, beside a plugin's spec or at the root of a project. */
export const TESTS_FILE = "muster.test.yaml";

const EXPECTED = ["deny", "ask", "allow"] as const;

/** One call of a test, with the decision that it must get. */
export interface Expectation extends Position {
  readonly name?: string;
  readonly call: ToolCall;
  readonly expected: typeof EXPECTED[number];
  /** The subagent that makes the call, as the file names it. */
  readonly as?: string;
  readonly mode: string;
}

type WrittenTest = Pick<Expectation, "name" | "as" | "mode"> & Record<Expectation["expected"], readonly string[]>;

const CALLS: Shape = { type: "array", default: [], items: { type: "string", fault: callFault } };

/** Everything that a `muster.test.yaml` may hold. */
export const TESTS_SHAPE: Shape = {
  type: "object",
  required: ["tests"],
  additionalProperties: false,
  properties: {
    format: { type: "integer", minimum: 1, default: FORMAT, description: "The format version of this file." },
    tests: {
      type: "array",
      description: "The calls that `muster test` decides on every release of the target.",
      items: {
        type: "object",
        additionalProperties: false,
        properties: {
          name: { type: "string", description: "What the test shows." },
          as: { type: "string", description: "The subagent that makes the calls. Default: the main conversation." },
          mode: {
            type: "string",
            enum: [...PERMISSION_MODES, MANUAL_MODE],
            default: "default",
            description: "The permission mode of the session.",
          },
          deny: { ...CALLS, description: "Calls that must be refused." },
          ask: { ...CALLS, description: "Calls that must need approval." },
          allow: { ...CALLS, description: "Calls that must run without a prompt." },
        },
      },
    },
  },
};

/**
 * The expectations of a `muster.test.yaml`, in the order of the file.
 *
 * @throws {UsageError} for the first mistake, with its line. A test with no call is one, since it could never fail.
 */
export function parseTests(text: string, fileName: string = TESTS_FILE): Expectation[] {
  const { value, offsetOf, refuse } = readYaml(text, fileName, () => TESTS_SHAPE);
  const { tests } = value as { tests: readonly WrittenTest[] };
  if (tests.length === 0) refuse(["tests"], "there is no test under `tests`");
  return tests.flatMap((test, index) => {
    const { name, as, mode } = test;
    const expectations = EXPECTED.flatMap((expected) =>
      test[expected].map((call, at) => ({
        name,
        as,
        mode,
        expected,
        call: parseCall(call),
        ...positionAt(text, offsetOf(["tests", index, expected, at])),
      }))
    );
    if (expectations.length === 0) refuse(["tests", index], "this test has no call under `deny`, `ask` or `allow`");
    return expectations.sort((a, b) => a.line - b.line || a.column - b.column);
  });
}

function callFault(text: string): string | undefined {
  if (/^\w+\(/.test(text) && !text.endsWith(")")) {
    return `${JSON.stringify(text)} has no closing parenthesis; a call that contains a comma or " #" needs quotes`;
  }
  try {
    parseCall(text);
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  }
}
