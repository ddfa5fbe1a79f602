/** A command's subcommands, flags and allowed values, each as the words that a user types. */
export function spellingsOf(command, words = "muster") {
  const withChoices = (name, choices = []) => [`${words} ${name}`, ...choices.map((one) => `${words} ${name} ${one}`)];
  return [
    words,
    ...command.registeredArguments.flatMap(({ argChoices }, index) => withChoices(`ARGUMENT${index + 1}`, argChoices)),
    ...command.options.flatMap(({ short, long, required, argChoices }) =>
      [short, long].filter(Boolean).flatMap((flag) =>
        withChoices(required ? `${flag}=` : flag, flag === long ? argChoices : [])
      )
    ),
    ...command.commands.flatMap((sub) => spellingsOf(sub, `${words} ${sub.name()}`)),
  ];
}
