import { Argument, type Command, examples } from "../command.ts";
import { placesOf } from "../completion/places.ts";
import { SCRIPTS } from "../completion/scripts.ts";
import { print } from "../terminal.ts";

export function define(command: Command, wholeProgram: () => Promise<Command>): void {
  command.addArgument(new Argument("<shell>", "the shell to complete in").choices(Object.keys(SCRIPTS)))
    .addHelpText("after", '\nIn ~/.bashrc or ~/.zshrc, write: eval "$(muster completion SHELL)"')
    .addHelpText("after", examples("completion bash", "completion fish > ~/.config/fish/completions/muster.fish"))
    .action(async (shell: string) => print(SCRIPTS[shell](placesOf(await wholeProgram()))));
}
