import fc from "fast-check";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { AnalyzedDocument } from "../../server/src/analysis/analyzed-document";
import { dialects } from "../support/dialects";
import { dumpDocument, expectSame, referenceFor } from "../support/tree-dump";
import { BLOCKS, forAllModels, textOf, type Line } from "./twins";

const FIXTURE = readFileSync(new URL("../fixtures/every-construct.mlir", import.meta.url), "utf8");
const SETTINGS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 80) };

const SNIPPETS = [
  ...["", "", "", " ", "  ", "\n", "\r\n", "\n  ", "x", "1", '"', "//", ",", ":", "=", "%", "#1", "->"],
  ...["{", "}", "{}", "({", "})", "(", ")", "<", ">", "[", "]", "\n}\n", "\n// -----\n"],
  ...["%x", "%n", "%in = ", "@helper", "^left", "\n^left:\n", "!vec", "#callee", "tensor<4xf32>", "i32", "private "],
  ...["\n// *** IR Dump After X ***\n", "\na.mlir:1:2: error: x\n", "\x1b[0m", "\nI0000 00:00:1.2 3 a.cc:4] "],
  ...[" a.py:1:2", "\n at ", " [unknown]"],
  ...["\nreturn\n", '\n%k = "acme.new"() : () -> i32\n', "\nfunc.func @helper() {\n", "\n!vec = i1\n", "\nmodule {\n"],
];

/** Edits are relative to the text's length, so that each one fits whatever came before. */
const edit = fc.record({
  at: fc.noBias(fc.integer({ min: 0, max: 9999 })),
  removes: fc.constantFrom(0, 0, 0, 1, 1, 2, 5, 30, 200, "line" as const),
  inserts: fc.constantFrom(...SNIPPETS),
  isUndone: fc.boolean(),
});

function applyAndCompare(document: AnalyzedDocument, start: number, end: number, inserted: string, options = {}) {
  const before = document.buffer.toString();
  document.edit({ start, end }, inserted);
  const fresh = referenceFor(before.slice(0, start) + inserted + before.slice(end), options);
  const found = dumpDocument(document);
  const [added, lead, removed] = [inserted, before.slice(start - 30, start), before.slice(start, end)].map((text) =>
    JSON.stringify(text),
  );
  expectSame(found, dumpDocument(fresh), `${added} at ${lead}|${removed}`);
  expect(found.diagnostics.filter(({ code }) => code === "internal")).toEqual([]);
  expect(document.syntax.sections.width).toBe(found.text.length);
}

/** As typing would, so that the regions of an op outlive an edit to its first line. */
function replaceWhatDiffers(document: AnalyzedDocument, start: number, old: string, text: string) {
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  document.edit({ start: start + head, end: start + old.length - tail }, text.slice(head, text.length - tail));
}

/** Each line that reaches far, and some others, becomes each of its twins and then itself again. */
function expectTwinsToBeChecked(lines: Line[]) {
  const original = textOf(lines);
  const document = new AnalyzedDocument(original, dialects);
  const before = referenceFor(original).diagnostics();
  expectSame(document.diagnostics(), before, original);
  lines.forEach(({ text, twins, reachesFar }, line) => {
    if (!reachesFar && line % 6 !== 0) return;
    const { start } = document.buffer.lineSpan(line);
    for (const twin of new Set(twins.filter((each) => each !== text))) {
      replaceWhatDiffers(document, start, text, twin);
      const edited = document.buffer.toString();
      expectSame(document.diagnostics(), referenceFor(edited).diagnostics(), `Line ${line + 1} of\n${edited}`);
      replaceWhatDiffers(document, start, twin, text);
      expectSame(document.diagnostics(), before, `Line ${line + 1}, which was ${twin}, of\n${original}`);
    }
  });
}

describe("an incremental update", () => {
  test.each([
    ["a small section", {}],
    ["a large section", { largeSection: 0 }],
  ])("gives the tree, diagnostics and navigation of a fresh parse, in %s", (_, options) => {
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 6 }), (edits) => {
      const document = new AnalyzedDocument(FIXTURE, dialects, { chunkLength: 100, ...options });
      document.diagnostics();
      for (const { at, removes, inserts, isUndone } of edits) {
        const { buffer } = document;
        const offset = Math.floor((at * (buffer.length + 1)) / 10_000);
        const { start, end } =
          removes === "line"
            ? buffer.linesAround({ start: offset, end: offset })
            : { start: offset, end: Math.min(buffer.length, offset + removes) };
        const removed = buffer.slice(start, end);
        applyAndCompare(document, start, end, inserts, options);
        if (isUndone) applyAndCompare(document, start, start + inserts.length, removed, options);
      }
    });
    fc.assert(property, SETTINGS);
  });

  test("gives the diagnostics of a full check when a line becomes its twin", () => {
    expectTwinsToBeChecked(BLOCKS);
    forAllModels(3, (lines) =>
      expectTwinsToBeChecked(
        lines.slice(
          0,
          lines.findIndex(({ text }) => text === "// -----"),
        ),
      ),
    );
  });

  test("follows a text that is typed from nothing and then erased", () => {
    const text = FIXTURE.slice(FIXTURE.indexOf("func.func @blocks"), FIXTURE.indexOf("acme.kernel"));
    const document = new AnalyzedDocument("", dialects);
    for (let at = 0; at < text.length; at++) applyAndCompare(document, at, at, text[at]);
    for (let left = text.length; left > 0; left -= 7) applyAndCompare(document, 0, Math.min(7, left), "");
  });
});
