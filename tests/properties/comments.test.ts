// Comments at random places, in texts with any kind of line end, through Apply.
import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PreviewService } from "../../server/src/previews/preview-service";
import { applied } from "../matching/support";
import { CORE_PASSES, enginesWith, NEVER, SLOW, valueOf } from "../engines/support";
import { ON_THIS_THREAD } from "../previews/support";
import { pipelineOf } from "../passes/run-pass";
import { tensorFlowPython } from "../support/requirements";

const FIXTURES = new URL("../fixtures/passes/", import.meta.url);
const STRING_OR_COMMENT = /("(?:\\.|[^"\\\r\n])*")|\/\/[^\r\n]*/g;
const BLANK_OUTSIDE_BRACKETS = /"(?:\\.|[^"\\])*"|->|\w<|[<>]|[ \n]/g;
const ODDITIES = ["", ' "quoted', " %x ^bb1 loc(", " } ) >", " { ( <", " distinct[0]", " $& \u2028 é", " // again"];

const service = new PreviewService(ON_THIS_THREAD);
const withoutComments = (text: string) => text.replace(STRING_OR_COMMENT, "$1");
const commentsOf = (text: string) => text.match(STRING_OR_COMMENT)?.filter((each) => each.startsWith("// c")) ?? [];
/** TensorFlow counts channels on from one run to the next. */
const wordsOf = (text: string) => withoutComments(text).replace(/\s+|(?<=handle = )\d+/g, "");

/** An op that is copied takes the comments inside it along, so the result may have more. */
function missing(wanted: string[], found: string[]) {
  return wanted.filter((comment) => !found.includes(comment) || !found.splice(found.indexOf(comment), 1));
}

/** Not inside the `<…>` of a type or an attribute, where some dialects take no comment. */
function placesIn(text: string): number[] {
  let depth = 0;
  return [...text.matchAll(BLANK_OUTSIDE_BRACKETS)].flatMap(({ 0: token, index }) => {
    if (/^\w?<$/.test(token)) depth += depth > 0 || token !== "<" ? 1 : 0;
    else if (token === ">" && depth > 0) depth--;
    return depth === 0 && token.trim() === "" ? [index] : [];
  });
}

const decorations = fc.record({
  comments: fc.array(fc.tuple(fc.nat(), fc.constantFrom(...ODDITIES), fc.boolean()), { minLength: 8, maxLength: 40 }),
  newline: fc.constantFrom("\n", "\r\n", "\r"),
});

function decorated(text: string, { comments, newline }): string {
  const places = placesIn(text);
  const byPlace = new Map<number, string>(
    comments.map(([choice, oddity, standsAlone], index) => [
      places[choice % places.length],
      // Some have the same text, as CHECK lines do.
      `${standsAlone ? "\n" : " "}// c${index % 25}${oddity}`,
    ]),
  );
  const commented = text.replace(/[ \n]/g, (blank, at) =>
    byPlace.has(at) ? `${byPlace.get(at)}\n${blank.replace("\n", "")}` : blank,
  );
  return commented.replaceAll("\n", newline);
}

function holdsFor(engines: ReturnType<typeof enginesWith>, cases: { pipeline: string; text: string }[], runs: number) {
  test.each(cases)("$pipeline: %#", async ({ pipeline, text: written }) => {
    const engine = await engines.choose(pipeline);
    const previewOf = async (text: string) =>
      valueOf((await service.preview(engine, { text, pipeline }, NEVER)).outcome);
    const plain = withoutComments(written).replace(/ +$/gm, "");
    const expected = await previewOf(plain);

    for (const decoration of fc.sample(decorations, { seed: plain.length, numRuns: runs })) {
      const text = decorated(plain, decoration);
      const comparison = await previewOf(text);
      const result = applied(text, comparison);
      expect(result).toBe(comparison.result);
      expect(missing(commentsOf(text), commentsOf(result)), `${text}\n\n${result}`).toEqual([]);
      expect(wordsOf(result), `${text}\n\n${result}`).toBe(wordsOf(expected.result));
      expect(result.replaceAll(decoration.newline, "")).not.toMatch(/[\r\n]/);
    }
  });
}

describe("the built-in engine", () => {
  const cases = readdirSync(FIXTURES).flatMap((file) =>
    readFileSync(new URL(file, FIXTURES), "utf8")
      .split(/^\/\/ -----$/m)
      .filter((text) => !/\/\/ (?:expected-|unchanged)/.test(text))
      .map((text) => ({ text, pipeline: pipelineOf(file.replace(".mlir", ""), /\/\/ options: (.*)/.exec(text)?.[1]) })),
  );
  holdsFor(enginesWith({ engine: "builtin" }), cases, 10);
});

describe.skipIf(!tensorFlowPython)("TensorFlow", SLOW, () => {
  const cases = CORE_PASSES.map(({ pass, text }) => ({ text, pipeline: `${pass},canonicalize,inline,symbol-dce` }));
  holdsFor(enginesWith({ engine: "tensorflow", python: tensorFlowPython }), cases, 3);
});
