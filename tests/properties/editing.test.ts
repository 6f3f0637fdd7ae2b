import fc from "fast-check";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { AnalyzedDocument } from "../../server/src/analysis/analyzed-document";
import { transformSection } from "../../server/src/engines/builtin";
import { RenameRefusal } from "../../server/src/ide/editing/rename";
import { printUnit } from "../../server/src/ir/printer";
import { parsePipeline } from "../../server/src/passes/pipeline";
import { dialects } from "../support/dialects";
import { openText } from "../support/document";
import { applied, formatted } from "../ide/editing/support";
import { errorsOf } from "../support/mlir";
import { referenceFor } from "../support/tree-dump";

const FIXTURE = readFileSync(new URL("../fixtures/every-construct.mlir", import.meta.url), "utf8");
const SETTINGS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 60) };
const NAME = /[%^@#!](?:"[^"]*"|[\w$.-]+)/g;
const NAMES = [...FIXTURE.matchAll(NAME)];

const anyOf = <T>(items: T[]) => fc.noBias(fc.constantFrom(...items));
const anyOffset = fc.noBias(fc.nat(FIXTURE.length));
const opened = (text: string) => new AnalyzedDocument(text, dialects);
const faults = (document: AnalyzedDocument) =>
  document.diagnostics().map(({ span, code }) => `${document.buffer.positionAt(span.start).line} ${code}`);
const trimmed = (text: string) => text.replace(/^[ \t]+|[ \t]+$/gm, "");

/** Each section's IR as it prints, and which value each operand is, by number. */
function lowered(document: AnalyzedDocument) {
  return Array.from(document.syntax.sections, (section) => {
    const outcome = transformSection(document, section, parsePipeline("", []), ({ unit }) => {
      const ops = unit.module.postorder();
      const blocks = ops.flatMap((op) => op.regions.flatMap((region) => region.blocks));
      const values = [...ops.flatMap((op) => op.results), ...blocks.flatMap((block) => block.arguments)];
      const operands = ops.map((op) => op.operands.map((value) => values.indexOf(value)));
      return { printed: trimmed(printUnit(unit)), operands };
    });
    return "errors" in outcome ? undefined : outcome.value;
  });
}

/** For each name in the text, the position among the names of its definition. */
function bindings(text: string) {
  const document = openText(text);
  const starts = Array.from(text.matchAll(NAME), ({ index }) => index);
  return starts.map((start) => starts.indexOf(document.definition(start)?.start));
}

const damaged = fc
  .array(fc.tuple(anyOffset, anyOf([0, 1, 3, 20]), anyOf(["", ...'{}()<>"%@#,:=\n', "//", "\n    "])), { maxLength: 3 })
  .map((cuts) =>
    cuts.reduce((text, [at, length, added]) => text.slice(0, at) + added + text.slice(at + length), FIXTURE),
  );

test("the fixture has IR to compare", () => {
  expect(lowered(opened(FIXTURE)).filter(Boolean)).not.toEqual([]);
});

test("a rename is refused, or leaves the IR the same but for the name", () => {
  const nameless = (document: AnalyzedDocument) =>
    lowered(document).map((ir) => ir && { ...ir, printed: ir.printed.replace(NAME, "") });
  const reference = referenceFor(FIXTURE);
  const before = { faults: faults(reference), ir: nameless(reference), bindings: bindings(FIXTURE) };
  const { editing } = openText(FIXTURE);
  let accepted = 0;
  const property = fc.property(
    anyOf(NAMES),
    fc.oneof(
      anyOf(NAMES).map(([name]) => name.slice(1)),
      anyOf(["fresh", "7", "a b"]),
    ),
    ({ index }, name) => {
      let text: string;
      try {
        text = applied(FIXTURE, editing.rename(index, name));
      } catch (error) {
        if (error instanceof RenameRefusal) return;
        throw error;
      }
      accepted++;
      const renamed = opened(text);
      expect({ faults: faults(renamed), ir: nameless(renamed), bindings: bindings(text) }).toEqual(before);
    },
  );
  fc.assert(property, SETTINGS);
  expect(accepted).toBeGreaterThan(SETTINGS.numRuns / 4);
});

test("formatting leaves the IR the same, however the text was indented", () => {
  const lines = FIXTURE.split("\n");
  const margins = fc.array(anyOf(["", " ", "  ", "\t", "       "]), {
    minLength: lines.length,
    maxLength: lines.length,
  });
  const property = fc.property(margins, anyOf(["\n", "\r\n"]), anyOf(["  ", "\t"]), (margins, lineBreak, unit) => {
    const text = lines.map((line, index) => margins[index] + line.trimStart()).join(lineBreak);
    const result = formatted(text, unit);
    const [found, expected] = [opened(result), referenceFor(text)];
    expect(lowered(found)).toEqual(lowered(expected));
    expect(faults(found)).toEqual(faults(expected));
    expect(formatted(result, unit)).toBe(result);
  });
  fc.assert(property, SETTINGS);
});

test("formatting a damaged text changes only blanks at the ends of lines, and only once", () => {
  const property = fc.property(damaged, anyOf(["  ", "    "]), (text, unit) => {
    const result = formatted(text, unit);
    expect(trimmed(result)).toBe(trimmed(text));
    expect(formatted(result, unit)).toBe(result);
  });
  fc.assert(property, SETTINGS);
});

test("completion replaces a part of the cursor's line, and signature help stays in its label, in any text", () => {
  const property = fc.property(damaged, fc.array(anyOffset, { minLength: 10 }), (text, offsets) => {
    const { editing } = openText(text);
    for (const offset of offsets.filter((each) => each <= text.length)) {
      const { start, end } = editing.complete(offset, () => [])?.span ?? { start: offset, end: offset };
      expect(start <= offset && offset <= end && !text.slice(start, end).includes("\n")).toBe(true);
      for (const { label, parameters } of editing.signatures(offset))
        expect(parameters.filter((parameter) => parameter.end > label.length)).toEqual([]);
    }
  });
  fc.assert(property, SETTINGS);
});

test("every value that is offered may be used there", () => {
  const operands = [...FIXTURE.matchAll(/(?<="\()%\w+(?:#\d+)?/g)];
  const outOfSight = (text: string) =>
    errorsOf(text).filter(({ code }) => ["undefined-value", "dominance", "isolation", "result-number"].includes(code))
      .length;
  const before = outOfSight(FIXTURE);
  const property = fc.property(anyOf(operands), fc.nat(), ({ index, 0: old }, choice) => {
    const [head, tail] = [FIXTURE.slice(0, index), FIXTURE.slice(index + old.length)];
    const { proposals } = openText(`${head}%${tail}`).editing.complete(index + 1, () => []);
    expect(outOfSight(head + proposals[choice % proposals.length].label + tail)).toBeLessThanOrEqual(before);
  });
  fc.assert(property, SETTINGS);
});
