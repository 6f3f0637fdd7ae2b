// Shortens the constants in a line that is only to be read.
import { bracketEnd, replaceTokens, stringEnd } from "./scanning";

const LONGEST_CONSTANT = 200;
const LONGEST_STRING = 400;
const KEPT_OF_STRING = 60;
const CONSTANT = /"|\b(?:dense|sparse)</g;

/** So that two constants that differ don't look the same. */
function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

function withShortStrings(line: string): string {
  let [short, from] = ["", 0];
  for (let start = line.indexOf('"'); start >= 0;) {
    const end = stringEnd(line, start);
    if (end - start > LONGEST_STRING) {
      const beginning = line.slice(start, start + KEPT_OF_STRING).replace(/\\+\w?$/, "");
      short += `${line.slice(from, start)}${beginning}… ${end - start - 2} characters, ${fingerprint(line.slice(start, end))}"`;
      from = end;
    }
    start = line.indexOf('"', end);
  }
  return short + line.slice(from);
}

/** The line is still MLIR, in the spelling that compilers use for data that they leave out. */
export function summarised(line: string): string {
  if (line.length <= LONGEST_CONSTANT) return line;
  const short = replaceTokens(line, CONSTANT, (_, start) => {
    const end = bracketEnd(line, start, "<", ">");
    const literal = line.slice(start, end);
    return [literal.length > LONGEST_CONSTANT ? `dense_resource<elided_${fingerprint(literal)}>` : literal, end];
  });
  return short.length > LONGEST_STRING ? withShortStrings(short) : short;
}
