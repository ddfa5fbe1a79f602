import { compareText, UsageError } from "../../core/base/mod.ts";
import { RULES, unknownRule } from "../../core/lint/mod.ts";
import { documentRule } from "../../core/render/mod.ts";
import { type Command, examples, formatOption } from "../command.ts";
import { palette, print, printJson, tell } from "../terminal.ts";

export function define(command: Command): void {
  command.argument("[id]", "the rule to describe in full")
    .addOption(formatOption())
    .addHelpText("after", examples("rules", "rules hook-script-missing"))
    .action(run);
}

function run(id: string | undefined, { format }: { format: string }): void {
  const fault = id === undefined ? undefined : unknownRule(id);
  if (fault) throw new UsageError(`cannot describe ${fault}`);
  const rules = RULES.filter((rule) => id === undefined || rule.id === id).sort((a, b) => compareText(a.id, b.id));
  if (format === "json") {
    return printJson({
      rules: rules.map(({ id, title, severity, summary, why }) => ({ id, title, severity, summary, why })),
    });
  }
  if (id !== undefined) return print(documentRule(rules[0]));
  const column = Math.max(...rules.map(({ id }) => id.length));
  const { bold, dim } = palette();
  for (const { id, title, severity, summary } of rules) {
    print(`${bold(id.padEnd(column))}  ${dim(severity.padEnd(7))}  ${title ?? summary}`);
  }
  tell('Each rule is shown with the highest severity that it reports. Run "muster rules ID" for its examples.');
}
