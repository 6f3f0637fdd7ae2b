// Models that repeat their lines and are mostly right, since only there do ops stay packed and skip the full check.
import fc from "fast-check";
import { expect, test } from "vitest";
import { AnalyzedDocument } from "../../server/src/analysis/analyzed-document";
import { RepeatedOp } from "../../server/src/syntax/repeated-op";
import { dialects } from "../support/dialects";
import { dumpDocument, expectSame, referenceFor } from "../support/tree-dump";
import { withProbes } from "./probes";
import { forAllModels, textOf } from "./twins";

const DATA = "tensor<4xf32>";

test("the quick checks find what the full check finds", () => {
  const codes = new Set();
  forAllModels(10, (lines) => {
    const text = textOf(lines);
    const expected = referenceFor(text, {}, withProbes).diagnostics();
    expectSame(new AnalyzedDocument(text, withProbes).diagnostics(), expected, text);
    for (const { code } of expected) codes.add(code);
  });
  // Models that were all right, or too wrong to verify, would prove nothing.
  const wanted = ["invalid-type", "invalid-attribute", "structure", "signature-mismatch", "missing-callee"];
  const warnings = ["near-miss-op", "near-miss-attribute", "device-conflict", "partition-conflict"];
  expect([...codes]).toEqual(expect.arrayContaining([...wanted, ...warnings]));
  expect(codes).not.toContain("internal");
});

test("lines that are moved among packed ops give what a full parse gives", () => {
  const move = fc.record({ from: fc.nat(), to: fc.nat(), isChecked: fc.boolean() });
  forAllModels(
    3,
    (lines, moves) => {
      const document = new AnalyzedDocument(textOf(lines), dialects);
      const { buffer } = document;
      for (const { from, to, isChecked } of moves) {
        // Indexing the names, with or without the checks, unpacks nearly nothing.
        if (isChecked) document.diagnostics();
        else for (const section of document.syntax.sections) document.analysisOf(section);
        const [source, target] = [from, to].map((line) => buffer.lineSpan(line % lines.length));
        document.edit(target, buffer.slice(source.start, source.end));
      }
      expectSame(dumpDocument(document), dumpDocument(referenceFor(buffer.toString())), buffer.toString());
    },
    fc.noBias(fc.array(move, { maxLength: 4 })),
  );
});

test("checking a model leaves its repeated ops packed", () => {
  const negations = Array.from(
    { length: 100 },
    (_, index) => `  %${index + 1} = "tf.Neg"(%${index}) : (${DATA}) -> ${DATA}\n`,
  );
  const document = new AnalyzedDocument(`func.func @f(%0: ${DATA}) {\n${negations.join("")}  return\n}`, dialects);
  expect(document.diagnostics()).toEqual([]);
  const ops = [...document.syntax.sections.first.root.items.first.regions[0].items];
  expect(ops.filter((op) => op instanceof RepeatedOp && op.packedLine).length).toBeGreaterThan(95);
});

test("a packed op and the op that it wraps are users once each", () => {
  const island = (index) =>
    `%c${index} = tf_executor.island(%go) wraps "acme.use"(%go) : (!tf_executor.control) -> ()\n`;
  const text = `tf_executor.graph {\n%go = tf_executor.ControlTrigger {}\n${[1, 2, 3].map(island).join("")}}`;
  const document = new AnalyzedDocument(text, dialects);
  const section = document.syntax.sections.first;
  expect(document.analysisOf(section).names.scopeOf(section.root).values.get("%go").users).toHaveLength(6);
});
