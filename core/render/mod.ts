// What the command line uses of this layer. It is not public API.
export { renderAgents } from "./agents_tree.ts";
export { applyReport } from "./apply.ts";
export { renderCompat } from "./compat_pretty.ts";
export { renderContext } from "./context_pretty.ts";
export { renderDiff } from "./diff_pretty.ts";
export { renderExplanation } from "./explanation.ts";
export { reportPlan } from "./file_changes.ts";
export { renderFindings } from "./findings_pretty.ts";
export { renderGates } from "./gates.ts";
export { renderGithub } from "./github.ts";
export { renderCompatHtml } from "./html.ts";
export { renderCompatMarkdown } from "./markdown.ts";
export { CAVEAT, compactionAnswer, delegationAnswer, fanoutAnswer } from "./plan_answers.ts";
export { type FanoutSpan, renderCompaction, renderDelegation, renderFanout } from "./plan_pretty.ts";
export { documentRule } from "./rule_docs.ts";
export { toSarif } from "./sarif.ts";
export { renderSawtoothSvg } from "./sawtooth_svg.ts";
export { renderConclusion, renderRelease } from "./verify_pretty.ts";
