/** Whether a text is these pieces in order, with any text between them. It takes one pass, however many there are. */
export function matchesPieces(pieces: readonly string[], text: string): boolean {
  if (pieces.length === 1) return text === pieces[0];
  const last = pieces[pieces.length - 1];
  if (!text.startsWith(pieces[0]) || !text.endsWith(last)) return false;
  let at = pieces[0].length;
  for (const piece of pieces.slice(1, -1)) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return at <= text.length - last.length;
}

/** Whether a text matches a pattern in which `*` is any text. */
export function matchesWildcard(pattern: string, text: string): boolean {
  return matchesPieces(pattern.split("*"), text);
}
