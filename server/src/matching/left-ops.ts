// The ops that a conversion has left, on the author's lines.
import { locationsIn, parseLocation } from "../core/locations";
import { newSymbols, opNames } from "./changes";
import { subjectAt } from "./compare";
import type { LeftOp } from "./comparison";
import { originSpan, subtree, type Entry } from "./listing";
import type { Matcher } from "./matcher";
import { INPUT_NAME } from "./verbatim";

function sourceOf({ origin }: Entry): LeftOp["source"] {
  const position = locationsIn(parseLocation(origin?.location ?? ""))
    .flatMap((part) => (part.kind === "file" ? part.position : []))
    .find(({ file }) => file !== INPUT_NAME);
  return position && { file: position.file, line: position.line };
}

/** In the function at an offset and the new ones that it leads to, or else in the whole text. */
export function leftOps(
  matcher: Matcher,
  output: string,
  offset: number | undefined,
  isLeft: (name: string) => boolean,
): LeftOp[] {
  const { result } = matcher.match(output);
  const subject = subjectAt(matcher.input, offset);
  const heir = subject && result.entries.find(({ source }) => source?.source === subject);
  const tops = heir ? [heir, ...newSymbols(result, heir).keys()] : [result.root];
  const left = new Map<string, LeftOp>();
  for (const entry of tops.flatMap((top) => subtree(top))) {
    for (const name of opNames(entry).filter(isLeft)) {
      const span = originSpan(entry) ?? originSpan(entry.scope) ?? subject?.nameSpan ?? { start: 0, end: 0 };
      const source = sourceOf(entry);
      left.set(`${span.start} ${name}`, { name, span, ...(source && { source }) });
    }
  }
  return [...left.values()].sort((first, second) => first.span.start - second.span.start);
}
