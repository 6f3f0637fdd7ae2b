// The line of the user's program that a message leads to.
import { parseLocation, type Location } from "../../core/locations";
import { originOf, usersFrame, type Frame } from "../locations";

const LONGEST_PREFIX = 2000;
const FILE_POSITION = /:(\d+)(?::(\d+))?$/;
const PYTHON_FRAME = /^\s*File "([^"\n]+)", line (\d+)/gm;
const WHERE_CREATED = /The op is created at:|Stack trace for op definition:|defined at \(most recent call last\)/;

function fileLocation(file: string, line: string, column: string = "0"): Location {
  return { kind: "file", position: { file, line: Number(line), column: Number(column) } };
}

/** TensorFlow joins its own sentence and MLIR's first message with nothing between them. */
function pathAtEndOf(text: string): string {
  const last = text.split(": ").at(-1)!.trimStart();
  const drive = last.search(/(?<![A-Za-z])[A-Za-z]:[\\/]|[A-Z]:\\/);
  if (drive >= 0) return last.slice(drive);
  const slash = last.indexOf("/");
  if (slash < 0) return last.replace(/^.* \w+\.(?=.+\.\w+$)/, "");
  return last.slice(0, slash).includes(" ") ? last.slice(slash) : last;
}

/** What stands before `: error:` on its line. */
export function locationIn(prefix: string): Location | undefined {
  const written = prefix.indexOf("loc(");
  if (written >= 0 && prefix.endsWith(")")) return parseLocation(prefix.slice(written));
  const tail = prefix.slice(-LONGEST_PREFIX);
  const position = FILE_POSITION.exec(tail);
  const file = position && !tail.includes("<unknown>:") && pathAtEndOf(tail.slice(0, position.index));
  return file && /[./\\]/.test(file) ? fileLocation(file, position[1], position[2]) : undefined;
}

/** `locations` are in the order of a call site: each is called from the next. */
export function frameAmong(locations: readonly Location[]): Frame | undefined {
  if (locations.length === 0) return undefined;
  return usersFrame(originOf(locations.reduceRight((caller, callee) => ({ kind: "callSite", callee, caller }))));
}

function frameInTraceback(text: string): Frame | undefined {
  return frameAmong(Array.from(text.matchAll(PYTHON_FRAME), ([, file, line]) => fileLocation(file, line)).reverse());
}

/** From the stack that TensorFlow prints for a node that it can't compile. */
export function frameThatMadeNode(text: string): Frame | undefined {
  const start = text.search(WHERE_CREATED);
  return start < 0 ? undefined : frameInTraceback(text.slice(start).split("Traceback (most", 1)[0]);
}

/** From the exception's own traceback: where the converter or the compiled function was called. */
export function frameThatRaised(text: string): Frame | undefined {
  return frameInTraceback(text.split(WHERE_CREATED, 1)[0]);
}
