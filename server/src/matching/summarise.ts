// Shortens the constants in a line that is only to be read.
import { LooseText, tokenStarts } from "../syntax/loose-text";

const LONGEST_CONSTANT = 200;
const LONGEST_STRING = 400;
const KEPT_OF_STRING = 60;
const CONSTANT = tokenStarts(/\b(?:dense|sparse)</);

/** So that two constants that differ don't look the same. */
function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

function withShortStrings(line: string): string {
  let [short, from] = ["", 0];
  for (const { image, end } of new LooseText(line).tokens()) {
    const literal = image.replace(/^@/, "");
    if (literal[0] !== '"' || literal.length <= LONGEST_STRING) continue;
    const beginning = literal.slice(0, KEPT_OF_STRING).replace(/\\+\w?$/, "");
    short += `${line.slice(from, end - literal.length)}${beginning}… ${literal.length - 2} characters, ${fingerprint(literal)}"`;
    from = end;
  }
  return short + line.slice(from);
}

/** The line is still MLIR, in the spelling that compilers use for data that they leave out. */
export function summarised(line: string): string {
  if (line.length <= LONGEST_CONSTANT) return line;
  const loose = new LooseText(line);
  const short = loose.replaced(CONSTANT, (keyword) => {
    const end = loose.bracketEnd(keyword.end) ?? keyword.end;
    const literal = line.slice(keyword.startOffset, end);
    return [literal.length > LONGEST_CONSTANT ? `dense_resource<elided_${fingerprint(literal)}>` : literal, end];
  });
  return short.length > LONGEST_STRING ? withShortStrings(short) : short;
}
