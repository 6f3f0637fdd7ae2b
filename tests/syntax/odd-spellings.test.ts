import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openText } from "../support/document";
import { errorsOf, expectError, expectValid } from "../support/mlir";
import { mlirOpt } from "../support/requirements";
import { verdictsOf } from "./mlir-opt";
import { ODD_SPELLINGS } from "./odd-spellings";

/** mlir-opt 22 may reject these, and mlir-tf may let them pass. */
const LET_PASS = [
  // A compiler that has the dialect may take them.
  /[!#]acme|\{ acme:/,
  // TensorFlow 2.18, 2.21 or 2.22 takes them.
  /array<tf32|"0x\w*"> : .*(?:tf32|i1)>|external_resources|affine_.*922337203685477580[78]/,
  // Not checked.
  /distinct.*distinct|tensor<.*, strided/,
];
/** It crashes on these. */
const CRASHES = /array<index|"0x00000000\w*".*#-\}/;

describe.skipIf(!mlirOpt)("mlir-opt", () => {
  test.each(Object.entries(ODD_SPELLINGS))("agrees on odd %s", (_, spellings) => {
    const texts = [...new Set(fc.sample(spellings, { seed: 12, numRuns: 1500 }))].filter((text) => !CRASHES.test(text));
    const verdicts = verdictsOf(texts);
    const disagreements = texts.flatMap((text, index) => {
      const [theirs, ours] = [verdicts[index], errorsOf(text)[0]?.message];
      const agrees = theirs === undefined || (ours ? theirs : !theirs || LET_PASS.some((kind) => kind.test(text)));
      return agrees ? [] : { text, theirs, ours };
    });
    expect(disagreements).toEqual([]);
    expect(new Set(verdicts.map(Boolean))).toEqual(new Set([true, false]));
  });
});

test.each([
  'dense<"0x000080"> : tensor<1xtf32>',
  'dense<"0x00008000"> : tensor<1xtf32>',
  'dense<"0x0100"> : tensor<2xi1>',
])("%s is valid in some version", (attribute) => expectValid(`"acme.op"() {a = ${attribute}} : () -> ()`));

test.each(["0xFFFFFFFF", "4294967295", "-1", '"0xFFFFFFFF"'])("a rule reads an i32 of %s as -1", (size) => {
  const slice = (size) => `func.func @f(%x: tensor<4xf32>) {
    %b = "tfl.pseudo_const"() {value = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
    %s = "tfl.pseudo_const"() {value = dense<${size}> : tensor<1xi32>} : () -> tensor<1xi32>
    %r = "tfl.slice"(%x, %b, %s) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xf32>
    return
  }`;
  expectValid(slice(size));
  expectError(slice("0xFFFFFFFE"), "-2");
});

test("a constant is checked again when the alias of its type changes", () => {
  const document = openText('!byte = i16\n"acme.op"() {a = dense<300> : tensor<!byte>} : () -> ()\n');
  expect(document.diagnostics()).toEqual([]);
  document.edit({ start: 9, end: 11 }, "8");
  expect(document.diagnostics()).toMatchObject([{ message: expect.stringContaining("300 doesn't fit in i8") }]);
});
