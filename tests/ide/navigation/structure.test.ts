import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { matchRank, scanSymbols } from "../../../server/src/ide/navigation/symbols";
import { openText } from "../../support/document";
import { open } from "./support";

const TEXT = `// One comment,
// on two lines.
#a = loc("a.py":1:0)
#b = loc("a.py":2:0)
module @outer {
  func.func private @"<b>x"(%c: i1) {
    "acme.if"(%c) ({
      "acme.op"() {
        sizes = [1, 22]
      } : () -> ()
    }, {
      acme.yield
    }) : (i1) -> ()
    cf.br ^next
  ^next:
    return
  }
  "tf_saved_model.global_tensor"() {sym_name = "weights"} : () -> ()
}
// -----
// func.func @commented()
"func.func"() <{function_type = () -> (), sym_name = "generic"}> ({}) : () -> ()
{-#
  dialect_resources: {}
#-}
`;

describe("folding", () => {
  const folds = (text: string, limit = 100) =>
    open(text)
      .navigation.folds(limit)
      .map(({ startLine, endLine, kind }) => `${startLine + 1}-${endLine + 1}${kind ? ` ${kind}` : ""}`);

  test("takes in comments, aliases, regions, long ops, blocks, sections and resources", () => {
    expect(folds(TEXT).join(", ")).toBe("1-2 comment, 3-4, 5-18, 6-16, 7-10, 8-10, 11-12, 15-16, 20-25 section, 23-25");
    expect(folds(TEXT.replaceAll("\n", "\r\n"))).toEqual(folds(TEXT));
  });

  test("keeps the outermost within a limit", () => {
    expect(folds(TEXT, 5)).toEqual(["3-4", "5-18", "6-16", "20-25 section", "23-25"]);
  });

  test("a region that is never closed ends with its last op", () => {
    expect(folds("func.func @f() {\n  acme.a\n  acme.b\n\n\n")).toEqual(["1-3"]);
  });
});

test("a selection widens by tokens, brackets, ops, blocks and regions", () => {
  const { navigation, cursor, textOf } = open(
    "func.func @f() {\n  acme.a\n^b:\n  acme.b {k = dense<[1, 2‹2]>, l}\n}\n",
  );
  expect(navigation.selections(cursor).map(textOf).slice(0, -2)).toEqual([
    "22",
    "1, 22",
    "[1, 22]",
    "<[1, 22]>",
    "dense<[1, 22]>",
    "k = dense<[1, 22]>",
    "k = dense<[1, 22]>, l",
    "{k = dense<[1, 22]>, l}",
    "acme.b {k = dense<[1, 22]>, l}",
    "^b:\n  acme.b {k = dense<[1, 22]>, l}",
    "acme.a\n^b:\n  acme.b {k = dense<[1, 22]>, l}",
    "{\n  acme.a\n^b:\n  acme.b {k = dense<[1, 22]>, l}\n}",
  ]);
});

test("a definition and an assignment to a variable are writes", () => {
  const { navigation, cursor, placed } = open(`!v = tensor<!tf_type.resource>
func.func @f(%v: !v) {
  %x = "tf.ReadVariableOp"(‹%v) : (!v) -> tensor<f32>
  "tf.AssignVariableOp"(%v, %x) : (!v, tensor<f32>) -> ()
}`);
  expect(navigation.highlights(cursor).map(({ span, isWrite }) => [placed(span), isWrite])).toEqual([
    ["2 %v", true],
    ["3 %v", false],
    ["4 %v", true],
  ]);
});

test("of very many uses, those around the cursor are highlighted", () => {
  const { navigation, cursor } = open(`%x = acme.op\n${"acme.use %x\n".repeat(6000)}acme.use ‹%x`);
  const highlights = navigation.highlights(cursor);
  expect([highlights.length, highlights.at(-1)!.span.start]).toEqual([5000, cursor]);
});

describe("symbols", () => {
  test("a scan finds what the parser does", () => {
    const parsed = open(TEXT).navigation.symbols();
    expect(parsed.map(({ kind, name, container }) => [kind, name, container])).toEqual([
      ["module", "@outer", undefined],
      ["function", '@"<b>x"', "@outer"],
      ["symbol", "@weights", "@outer"],
      ["function", "@generic", undefined],
    ]);
    expect(scanSymbols(TEXT)).toEqual(parsed.map((symbol) => ({ ...symbol, container: undefined })));
  });

  test("nearer matches rank first", () => {
    const ranks = ["@Body", "@body_1", "@while_body", "@big_old_day", "@cond"].map((name) => matchRank(name, "@body"));
    expect(ranks).toEqual([0, 1, 2, 3, undefined]);
  });
});

test("at any offset of a damaged text, selections nest and folds lie in the text", () => {
  const offsets = fc.nat(TEXT.length);
  const property = fc.property(offsets, fc.nat(30), offsets, (cut, length, wanted) => {
    const text = TEXT.slice(0, cut) + TEXT.slice(cut + length);
    const offset = Math.min(wanted, text.length);
    const { navigation } = open(text);
    for (const ask of ["definition", "declaration", "implementation", "callNodes", "highlights"] as const)
      navigation[ask](offset);
    let inner = { start: offset, end: offset };
    for (const span of navigation.selections(offset)) {
      expect(span.start <= inner.start && inner.end <= span.end).toBe(true);
      inner = span;
    }
    expect(inner).toEqual({ start: 0, end: text.length });
    for (const { endLine } of navigation.folds(100)) expect(endLine).toBeLessThan(text.split("\n").length);
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});

test("the outline is bounded, and aliases don't crowd functions out of it", () => {
  const repeated = (line) => Array.from({ length: 11_000 }, (_, index) => line(index)).join("\n");
  const document = openText(`${repeated((n) => `#a${n} = 1`)}\n${repeated((n) => `func.func private @f${n}()`)}`);
  const kinds = document.outline().map(({ kind }) => kind);
  expect([kinds.indexOf("function"), kinds.length]).toEqual([1000, 10_000]);
  expect(document.navigation.symbols()).toHaveLength(11_000);
});
