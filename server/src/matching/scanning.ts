// The little that must be known of MLIR's tokens to step over strings and locations.

/** `start` is at the opening quote. Returns the offset after the closing one. */
export function stringEnd(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let escapes = 0;
    while (text[end - escapes - 1] === "\\") escapes++;
    if (escapes % 2 === 0) return end + 1;
  }
  return text.length;
}

/** `start` is at or before the opening bracket. Returns the offset after the one that closes it. */
export function bracketEnd(text: string, start: number, open: string, close: string): number {
  for (let at = start, depth = 0; at < text.length; at++) {
    if (text[at] === '"') at = stringEnd(text, at) - 1;
    else if (text[at] === "/" && text[at + 1] === "/" && text.includes("\n", at)) at = text.indexOf("\n", at);
    else if (text[at] === open) depth++;
    else if (text[at] === close && !(close === ">" && text[at - 1] === "-") && --depth === 0) return at + 1;
  }
  return text.length;
}

/**
 * Replaces tokens outside strings. `pattern` is global, and also matches a lone quote. `replace` returns the new text
 * and where the old one ends.
 */
export function replaceTokens(
  text: string,
  pattern: RegExp,
  replace: (token: string, start: number) => readonly [string, number] | undefined,
): string {
  let [replaced, from] = ["", 0];
  for (let at = 0; ;) {
    pattern.lastIndex = at;
    const found = pattern.exec(text);
    if (!found) return replaced + text.slice(from);
    at = found[0] === '"' ? stringEnd(text, found.index) : pattern.lastIndex;
    const change = found[0] === '"' ? undefined : replace(found[0], found.index);
    if (!change) continue;
    replaced += text.slice(from, found.index) + change[0];
    from = at = change[1];
  }
}

/** Whether the `loc` at an offset follows an op or an argument, and so is no attribute's value. */
export function isTrailingLocation(text: string, start: number): boolean {
  let before = start - 1;
  while (text[before] === " ") before--;
  return !"=,[(<".includes(text[before]);
}
