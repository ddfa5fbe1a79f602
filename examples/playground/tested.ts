// A `muster.test.yaml` among the page's files, held to their policy.
import { type Finding, type Target, testPolicy, type TestResult, UsageError } from "../../mod.ts";
import { withPolicy } from "./derived.ts";
import { FOLDERS, inTree, type PastedFile } from "./files.ts";
import { kindOf } from "./kinds.ts";

const NOT_RUN = "the page runs no hook";

/** The expectations that fail, as findings, and why some or all could not be tested. */
export function tested(
  path: string,
  files: readonly PastedFile[],
  target: Target,
): { findings?: Finding[]; reason?: string } {
  if (!files.some((file) => ["settings", "spec"].includes(kindOf(file.path).format))) {
    return { reason: "add the settings or the muster.yaml that it tests" };
  }
  try {
    const { results } = testPolicy(withPolicy(files), {
      dir: inTree(path).replace(/\/[^/]+$/, ""),
      target,
      home: FOLDERS.home,
      runHook: () => ({ code: 1, stdout: "", stderr: "", stopped: NOT_RUN }),
    });
    const failed = results.filter(({ passed, file }) => !passed && !file.includes("/"));
    const hooked = failed.find(({ spans }) => spans.some(({ reason }) => reason.endsWith(NOT_RUN)));
    return {
      findings: failed.flatMap((result) => failures(result, path)),
      reason: hooked && `a hook may decide \`${hooked.call}\`, and ${NOT_RUN}. Use \`muster test\``,
    };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { reason: error.message };
  }
}

function failures({ call, expected, line, column, spans }: TestResult, file: string): Finding[] {
  const departing = spans.filter(({ decision, reason, withoutTool }) =>
    decision !== expected && withoutTool !== "no call" && !reason.endsWith(NOT_RUN)
  );
  const direct = departing.filter(({ withoutTool }) => !withoutTool);
  return (direct.length > 0 ? direct : departing).map(({ from, to, decision, reason, platforms, gitBash }) => ({
    rule: "muster test",
    severity: "error",
    file,
    line,
    column,
    message: `\`${call}\` gets ${decision}, not ${expected}: ${reason}`,
    help: "change the policy, or the test",
    releases: [{ from, to }],
    platforms,
    gitBash,
  }));
}
