// Shortens the constants in a line that is only to be read.
import { LooseText, outsideStrings } from "../syntax/loose-text";

const LONGEST_CONSTANT = 200;
const LONGEST_STRING = 400;
const KEPT_OF_STRING = 60;
const CONSTANT = outsideStrings(/\b(?:dense|sparse)</);

/** So that two constants that differ don't look the same. */
function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

function withShortStrings(line: string): string {
  let [short, from] = ["", 0];
  const loose = new LooseText(line);
  for (let start = line.indexOf('"'); start >= 0;) {
    const { image, end } = loose.tokenAt(start);
    if (image.length > LONGEST_STRING) {
      const beginning = image.slice(0, KEPT_OF_STRING).replace(/\\+\w?$/, "");
      short += `${line.slice(from, start)}${beginning}… ${image.length - 2} characters, ${fingerprint(image)}"`;
      from = end;
    }
    start = line.indexOf('"', end);
  }
  return short + line.slice(from);
}

/** The line is still MLIR, in the spelling that compilers use for data that they leave out. */
export function summarised(line: string): string {
  if (line.length <= LONGEST_CONSTANT) return line;
  const loose = new LooseText(line);
  const short = loose.replaced(CONSTANT, (opening) => {
    const end = loose.bracketEnd(opening.end - 1)!;
    const literal = line.slice(opening.startOffset, end);
    return [literal.length > LONGEST_CONSTANT ? `dense_resource<elided_${fingerprint(literal)}>` : literal, end];
  });
  return short.length > LONGEST_STRING ? withShortStrings(short) : short;
}
