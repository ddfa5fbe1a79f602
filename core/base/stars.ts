/** Whether a text fits a pattern in which `*` is any text. Not a RegExp, where many stars would take exponential time. */
export function matchesStars(pattern: string, text: string): boolean {
  const [first, ...inner] = pattern.split("*");
  const last = inner.pop();
  if (last === undefined) return text === first;
  let position = first.length;
  for (const part of inner) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && position <= text.length - last.length;
}
