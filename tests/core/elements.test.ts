import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { AnalyzedDocument } from "../../server/src/analysis/analyzed-document";
import { elementsOf } from "../../server/src/core/elements";
import { bitsOfFloat } from "../../server/src/core/elements/floats";
import { bitWidth } from "../../server/src/core/literals";
import { keywordType } from "../../server/src/core/types";
import { integersOf, numbersOf } from "../../server/src/dialects/constants";
import { parseType } from "../../server/src/ide/reading/fragments";
import { numberText } from "../../server/src/ir/mlir-style/numbers";
import { dialects } from "../support/dialects";
import { runPass } from "../passes/run-pass";
import { mlirOpt } from "../support/requirements";

function attribute(text: string) {
  const document = new AnalyzedDocument(`#a = ${text}`, dialects);
  return document.analysisOf(document.syntax.sections.first!).aliases.attribute({ kind: "alias", name: "a" });
}

test.each([
  ["dense<[255, - 2, 0x7F]> : tensor<3xi8>", [-1, -2, 127]],
  ["dense<[255, 2]> : tensor<2xui8>", [255, 2]],
  ["dense<[-1, 0]> : tensor<2xi1>", [1, 0]],
  ["dense< // 7, [\n 3> : tensor<2xindex>", [3, 3]],
  ['dense< // 7\n "0x0100"> : tensor<2xi8>', [1, 0]],
  ['dense<"0x05"> : tensor<3xi1>', [1, 0, 1]],
  ['dense<"0x000101"> : tensor<3xi1>', [0, 1, 1]],
  ['dense<"0x0F07"> : tensor<2xi4>', [-1, 7]],
  ['dense<"0xFFFF01"> : tensor<2xi17>', [-1, -1]],
  [`dense<"0x${"FF".repeat(25)}"> : tensor<i200>`, [-1]],
  ["dense<1> : tensor<0xi32>", []],
  ["array<ui8: -1>", [255]],
  ["[0xFFFFFFFF : i32, 4294967295]", [-1, 4294967295]],
  ["dense<0> : tensor<100000xi32>", undefined],
  ["dense<(1, 2)> : tensor<complex<i32>>", undefined],
  ["sparse<[0], [1]> : tensor<2xi32>", undefined],
  ["dense_resource<w> : tensor<2xi32>", undefined],
  ['dense<"1"> : tensor<!tf_type.string>', undefined],
])("the integers of %j are %j", (text, integers) => expect(integersOf(attribute(text))).toEqual(integers));

test.each([
  ["dense<0.1> : tensor<2xf32>", [Math.fround(0.1), Math.fround(0.1)]],
  ["dense<[2049.0, 0xFC00]> : tensor<2xf16>", [2048, -Infinity]],
  ['dense<"0xC03F20C1"> : tensor<2xbf16>', [1.5, -10]],
  ["array<f64: 0.1, -2.>", [0.1, -2]],
  ["[1, 2.5 : f32]", [1, 2.5]],
])("%s has the numbers %j, and no integers", (text, numbers) => {
  expect(numbersOf(attribute(text))).toEqual(numbers);
  expect(integersOf(attribute(text))).toBeUndefined();
});

test.each(['dense<"0x0102????">', "dense<[1, 2, 1.5, 1.5]>"])(
  "%s is read only as far as it is asked for",
  (literal) => {
    const elements = elementsOf(literal, parseType("tensor<4xi8>", dialects))!;
    expect(elements.read(2).at(1)).toBe(2);
    expect(elements.read(3)).toBeUndefined();
  },
);

/** The type, two spellings, and whether MLIR takes them for one constant. */
const PAIRS = [
  ["2xf16", "[2049.0, 2048.5]", '"0x0068"', true],
  ["2xf16", "0.0", "-0.0", false],
  ["2xf32", "0x7FC00000", "0x7FC00001", false],
  ["2xf8E4M3FN", "[0.3, 500.0]", '"0x2a7f"', true],
  ["2xf8E4M3FN", "0.3", "0.35", false],
  ["2xf8E5M2FNUZ", "0.0", "-0.0", true],
  ["2xtf32", "[1.0, 2.0]", '"0x00FC01000002"', true],
  ["2xcomplex<i8>", "[(1, 255), (1, -1)]", '"0x01FF"', true],
  ["2xi4", "[-1, 7]", '"0x0F07"', true],
  ["2xi4", "[-1, 7]", '"0xFF07"', false],
  ["20xi1", "true", '"0xFF"', true],
  ["3xi1", "true", '"0x07"', true],
  ["3xi1", "true", '"0x01"', false],
  ["3xi1", "true", '"0xFF"', true],
  ["3xi1", '"0xFD"', '"0x05"', false],
  ["9xi1", "true", '"0xFF01"', true],
  ["9xi1", "true", '"0xFFFF"', false],
  ["6xcomplex<i1>", "(1, 1)", '"0x0101"', true],
  ["1xi1", "true", '"0x02"', true],
  ["0xi32", "1", "", false],
] as const;

function pairText(type: string, ...bodies: string[]) {
  const constants = bodies.map((body, at) => `%${at} = arith.constant dense<${body}> : !t`);
  return `!t = tensor<${type}>\nfunc.func @f() -> (!t, !t) {\n${constants.join("\n")}\nreturn %0, %1 : !t, !t\n}`;
}

const isMerged = (printed: string) => printed.match(/arith\.constant/g)!.length === 1;

test.each(PAIRS)("in %s, cse takes %s and %s for the same: %s", (type, left, right, isSame) => {
  expect(isMerged(runPass(pairText(type, left, right), "cse").printed!)).toBe(isSame);
});

describe.skipIf(!mlirOpt)("mlir-opt", () => {
  const run = (input: string, ...flags: string[]) =>
    execFileSync(mlirOpt, ["--allow-unregistered-dialect", ...flags], { input, encoding: "utf8" });

  test("merges the same pairs", () => {
    const input = PAIRS.map(([type, left, right]) => pairText(type, left, right)).join("\n// -----\n");
    const sections = run(input, "--cse", "--split-input-file").split("// -----");
    expect(sections.map(isMerged)).toEqual(PAIRS.map((pair) => pair[3]));
  });

  const FLOATS = `f64 f32 tf32 f16 bf16 f8E5M2 f8E4M3 f8E3M4 f8E4M3FN f8E4M3FNUZ f8E5M2FNUZ f8E4M3B11FNUZ f8E8M0FNU
    f6E2M3FN f6E3M2FN f4E2M1FN`.split(/\s+/);

  test.each(FLOATS)("rounds to the same bits of %s", (name) => {
    const type = keywordType(name);
    const scaled = fc.tuple(
      fc.oneof(fc.integer({ min: -64, max: 64 }), fc.integer({ min: -4100, max: 4100 }), fc.integer()),
      fc.oneof(fc.integer({ min: -26, max: 12 }), fc.integer({ min: -180, max: 130 })),
    );
    const sampled = fc.sample(scaled, { seed: 1, numRuns: 1000 }).map(([digits, power]) => digits * 2 ** power);
    const signed = [0, 0.1, 0.3, 464, 465, 65519, 65520, 1e10, 1e39, 1e-45, ...sampled];
    const values = name.endsWith("FNU") ? signed.map(Math.abs) : signed;
    const input = `"a.b"() {v = dense<[${values.map((value) => value.toExponential(20))}]> : tensor<${values.length}x${name}>} : () -> ()`;
    const data = Buffer.from(/"0x(\w+)"/.exec(run(input))![1], "hex");
    const size = data.length / values.length;
    const storedAt = (at: number) =>
      BigInt(
        `0x${data
          .subarray(at * size, (at + 1) * size)
          .reverse()
          .toString("hex")}`,
      );
    expect(values.map((value) => [value, bitsOfFloat(value, type)])).toEqual(
      values.map((value, at) => [value, storedAt(at)]),
    );
  });

  test.each(FLOATS)("prints the same numbers for the bits of %s", (name) => {
    const type = keywordType(name);
    const patterns = 1n << BigInt(bitWidth(type)!);
    const bits =
      patterns <= 256n
        ? Array.from({ length: Number(patterns) }, (_, index) => index)
        : fc.sample(fc.bigInt(0n, patterns - 1n), { seed: 1, numRuns: 300 });
    const literals = bits.map((each) => `0x${each.toString(16)}`);
    const input = `"a.b"() {v = dense<[${literals}]> : tensor<${bits.length}x${name}>} : () -> ()`;
    const printed = /dense<\[(.*)\]>/.exec(run(input, "--mlir-print-elementsattrs-with-hex-if-larger=-1"))![1];
    expect(literals.map((literal) => numberText(literal, type))).toEqual(printed.split(", "));
  });
});
