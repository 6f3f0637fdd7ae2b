// A location as a call stack.
import type { Location } from "../../core/locations";
import type { Op } from "../../syntax/tree";
import { counted } from "../../text/wording";
import { locationOfOp, originOf, usersFrame, type CallStack, type Frame } from "../locations";
import type { PlacedSection } from "../placed-section";
import { code, joined, labelled, list, paragraph, type Block, type Line } from "./markup";

const MOST_NAMES = 6;
const MOST_STACKS = 3;
const MOST_FRAMES = 12;
const LONGEST_PATH = 100;

function frameWords({ file, line, column, name }: Frame): Line {
  const path = file.length > LONGEST_PATH ? `…${file.slice(-LONGEST_PATH)}` : file;
  return [
    code([path, ...[line, column].filter((number) => number > 0)].join(":")),
    ...(name ? [" in ", code(name)] : []),
  ];
}

/** In a long stack, each run of a framework's frames becomes one line, so that the user's own are seen. */
function stackLines(stack: CallStack, own: Frame | undefined): Line[] {
  const isFolded = (index: number): boolean =>
    stack.length > MOST_FRAMES && own !== undefined && index > 0 && stack[index]?.author === "framework";
  let folded = 0;
  return stack.flatMap((frame, index): Line[] => {
    if (!isFolded(index)) return [[...frameWords(frame), frame === own && stack.length > 1 ? " ← your code" : ""]];
    folded = isFolded(index - 1) ? folded + 1 : 1;
    return isFolded(index + 1) ? [] : [[`${counted(folded, "frame")} of the framework`]];
  });
}

export function describeLocation(location: Location, { analysis }: PlacedSection): Block[] {
  const origin = originOf(location, analysis);
  const { names, stacks, isCut } = origin;
  if (names.length === 0 && stacks.length === 0) return paragraph(["The location is unknown."]);
  const describeStack = (stack: CallStack, index: number): Block[] => {
    const place = stacks.length > 1 ? ` ${index + 1} of ${stacks.length}` : "";
    if (stack.length === 1) return paragraph(labelled(`Source${place}`, ...frameWords(stack[0])));
    const lines = stackLines(stack, usersFrame({ stacks: [stack] }));
    return list(labelled(`Call stack${place}`, "innermost first"), lines, MOST_FRAMES, (line) => line);
  };
  return [
    ...paragraph(
      names.length > 0 &&
        labelled(names.length > 1 ? "Names" : "Name", ...joined(names.slice(0, MOST_NAMES).map(code))),
    ),
    ...stacks.slice(0, MOST_STACKS).flatMap(describeStack),
    ...paragraph(isCut && ["The location is too large to read in full."]),
  ];
}

/** The line of the user's own code that made an op. */
export function sourceLine(op: Op, { analysis }: PlacedSection): Line | undefined {
  const location = locationOfOp(op);
  const frame = location && usersFrame(originOf(location, analysis));
  return frame && labelled("Source", ...frameWords(frame));
}
