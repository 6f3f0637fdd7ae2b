import fc from "fast-check";
import { expect, test } from "vitest";
import { describeConstant } from "../../server/src/ide/constants/describe";
import { parseType } from "../../server/src/ide/reading/fragments";
import { toMarkup } from "../../server/src/ide/reading/markup";
import { dialects } from "../support/dialects";
import { hoverText } from "../support/hover";

const describeConstantText = (literal: string, type: string) => describeConstant(literal, parseType(type, dialects));
const constant = (value: string, after = "") => hoverText(`"a.b"() {k = ${value}} : () -> ()\n${after}`, value);
const blob = (hex: string) => `{-# dialect_resources: { builtin: { other: "0x01", w: "0x40000000${hex}" } } #-}`;

test.each([
  ["f32", 2, "0000C03F000020C1", "1.5, -10"],
  ["f64", 2, "000000000000F83F000000000000F0FF", "1.5, -inf"],
  ["f16", 4, "003CFF7B0100007E", "1, 65504, 5.96046e-8, NaN"],
  ["bf16", 2, "C03F20C1", "1.5, -10"],
  ["f8E4M3FN", 3, "7E7FB8", "448, NaN, -1"],
  ["f8E4M3", 2, "7778", "240, inf"],
  ["f8E5M2", 2, "7BFC", "57344, -inf"],
  ["f8E4M3FNUZ", 2, "7F80", "240, NaN"],
  ["f8E5M2FNUZ", 2, "7F40", "57344, 1"],
  ["f8E4M3B11FNUZ", 2, "7F58", "30, 1"],
  ["f8E8M0FNU", 2, "80FF", "2, NaN"],
  ["f4E2M1FN", 2, "0709", "6, -0.5"],
  ["i8", 2, "7FFF", "127, -1"],
  ["ui16", 2, "FFFF0100", "65535, 1"],
  ["ui32", 2, "FFFFFFFF01000000", "4294967295, 1"],
  ["i64", 2, "FFFFFFFFFFFFFF7FFFFFFFFFFFFFFFFF", "9223372036854775807, -1"],
  ["i24", 2, "FFFFFF000001", "-1, 65536"],
  ["i1", 3, "05", "true, false, true"],
  ["i1", 3, "000101", "false, true, true"],
  ["i4", 3, "0F0708", "-1, 7, -8"],
  ["i4", 3, "7F08", "-1, 7, -8"],
  ["ui2", 5, "E401", "0, 1, 2, 3, 1"],
  ["complex<f32>", 2, "0000803F0000004000004040000080C0", "(1, 2), (3, -4)"],
  ["!tf_type.quint8", 2, "FF01", "255, 1"],
])("%s × %i as 0x%s is %s", (element, count, hex, values) => {
  const type = `tensor<${count}x${element}>`;
  expect(constant(`dense<"0x${hex}"> : ${type}`)).toContain(`Values: ${values}`);
  expect(constant(`dense_resource<w> : ${type}`, blob(hex))).toContain(`Values: ${values}`);
});

test.each([
  ["dense<[[1, -2], [0x10, 255]]> : tensor<2x2xi8>", "Range: min -2, max 16\nValues: 1, -2, 16, -1"],
  ["dense<[0x7FC00000, -1.5e3, 0xFF800000]> : tensor<3xf32>", "min -inf, max -1500, 1 NaN"],
  ["dense<[0, 0, 0, 3, 4, 5, 6, 7, 8]> : tensor<9xi32>", "max 8, 3 zeros\nFirst values: 0, 0, 0, 3, 4, 5, 6, 7, …"],
  ["dense<[0.1, 2049.0, 2051.0, -65520.0, 4.0e-8]> : tensor<5xf16>", "Values: 0.0999756, 2048, 2052, -inf, 5.96046e-8"],
  ["dense<[0.1, 257.0, 0.0]> : tensor<3xbf16>", "Values: 0.100098, 256, 0"],
  ["dense<[1.0e-50, 1.0e39]> : tensor<2xf32>", "Values: 0, inf"],
  ["dense<[1, // 9 > 8\n 2]> : tensor<2xi32>", "Values: 1, 2"],
  ["dense<2.5> : tensor<10000000x1000000xf32>", "10,000,000,000,000 elements, 36.4 TiB"],
  ["dense<2.5> : tensor<10000000x1000000xf32>", "Every element: 2.5"],
  ['dense<"0xFF"> : tensor<100xi1>', "Every element: true"],
  ['dense<"0x02"> : tensor<1xi1>', "Value: true"],
  ['dense<"0x00FC010000000200"> : tensor<2xtf32>', "Values: 1, 2"],
  ["sparse<[[0, 1], [2, 2]], 3.0> : tensor<4x4xf32>", "2 elements stored"],
  ['dense<"0x07"> : tensor<2xi4>', "Every element: 7"],
  ["dense<(1.0, -2.0)> : tensor<complex<f32>>", "Shape: scalar, 8 bytes\nValue: (1, -2)"],
  ["dense<> : tensor<0x4xf32>", "0 elements, 0 bytes"],
  [String.raw`dense<["a>b", "c\"d"]> : tensor<2x!tf_type.string>`, String.raw`Values: "a>b", "c\"d"`],
  ["sparse<[[0, 1], [2, 2], [3, 0]], [3.0, -4.0, 1.0]> : tensor<4x4xf32>", "3 elements stored"],
  ["sparse<[[0, 1], [2, 2], [3, 0]], [3.0, -4.0, 1.0]> : tensor<4x4xf32>", "min -4, max 3"],
  ["sparse<> : tensor<4xf32>", "Every element: 0"],
  ["dense_resource<__elided__> : tensor<4xf32>", "16 bytes\nIts data is not in this text."],
  ['dense<"0x0102"> : tensor<4xf32>', "Its data can't be read as this type."],
  ['#tfl<const_bytes : "0x04466C657800">', "Size: 6 bytes\nFirst bytes: 04, 46, 6C, 65, 78, 00\nText in it: Flex"],
])("%s shows %s", (value, words) => expect(constant(value)).toContain(words));

test("a constant inside a dialect's attribute has its own hover", () => {
  expect(hoverText('"a.b"() {k = #vhlo.tensor_v1<dense<[3, 4]> : tensor<2xi64>>} : () -> ()', "dense")).toContain(
    "3, 4",
  );
});

test("one byte of a blob is two packed elements, since a blob is never a splat", () => {
  expect(constant("dense_resource<w> : tensor<2xi4>", blob("F7"))).toContain("Values: 7, -1");
});

test.each([
  ["u8:f32, 0.5:128", "[[0, -1], [-128, 127]]", "Real range: min -64, max 63.5\nReal values: -64, 63.5, 0, -0.5"],
  ["i8:f32:0, {1.0, 0.5:2}", "[[1, 2], [4, 6]]", "Real values: 1, 2, 1, 2"],
  ["i8:f32:1, {1.0, 0.5}", "4", "Real range: min 2, max 4\nReal values: 4, 2, 4, 2"],
])("a constant quantized as %s has real values", (quantized, values, words) => {
  const type = `tensor<2x2x!quant.uniform<${quantized}>>`;
  const text = `%w = "tfl.pseudo_qconst"() {qtype = ${type}, value = dense<${values}> : tensor<2x2xi8>} : () -> ${type}`;
  for (const part of ["%w", "tfl.", "value", "dense"]) expect(hoverText(text, part)).toContain(words);
});

test("a range covers all of 10 MB of hex, and says when it covers only a part", () => {
  const weights = `dense<"0x${"0000803F".repeat(1_249_999)}00000040"> : tensor<1250000xf32>`;
  expect(constant(weights)).toContain("Range: min 1, max 2\n");
  expect(constant(`dense<"0x${"003C".repeat(99_999)}00C0"> : tensor<100000xf16>`)).toContain("min -2, max 1\n");
  const written = describeConstantText(`dense<[${"1, ".repeat(199_999)}2]>`, "tensor<200000xi32>")!;
  expect(toMarkup(written, false).value).toContain("min 1, max 1 (among the first 100,000 values)");
});

test("a real range covers every channel of a large constant", () => {
  const type = "tensor<1000000x2x!quant.uniform<i8:f32:1, {1.0, 0.5:1}>>";
  const { details } = describeConstantText(`dense<"0x${"0101".repeat(999_999)}FE7F">`, type)!;
  expect(toMarkup({ code: "", details }, false).value).toContain("Real range: min -2, max 63, 999,999 zeros\n");
});

test.each([4, 8, 16, 32])("hex and written integers of %i bits give the same hover", (width) => {
  const details = (literal, count) =>
    toMarkup({ ...describeConstantText(literal, `tensor<${count}xi${width}>`)!, code: "" }, false).value.replace(
      /\nThe data packs.*/,
      "",
    );
  const integers = fc.integer({ min: -(2 ** (width - 1)), max: 2 ** (width - 1) - 1 });
  fc.assert(
    fc.property(fc.array(integers, { minLength: 3, maxLength: 20 }), (values) => {
      const bits = values.reduceRight(
        (high, value) => (high << BigInt(width)) | BigInt.asUintN(width, BigInt(value)),
        0n,
      );
      const digits = bits.toString(16).padStart(2 * Math.ceil((values.length * width) / 8), "0");
      const hex = Buffer.from(digits, "hex").reverse().toString("hex");
      expect(details(`dense<"0x${hex}">`, values.length)).toEqual(details(`dense<[${values}]>`, values.length));
    }),
    { seed: 1, numRuns: 50 },
  );
});
