import { describeOp, VALID } from "./describe-op";
import { struct } from "./op-text";

const q = (shape: string, parameters = "i8:f32, 0.5") => `${shape}x!quant.uniform<${parameters}>`;
const along = (shape: string, axis: number, scales = "0.5, 0.25") => q(shape, `i8:f32:${axis}, {${scales}}`);

describeOp(
  "add",
  { in: [q("2x2"), q("2x2", "i8:f32, 2.0:1")], out: [q("2x2")] },
  [
    [{ out: ["2x2xf32"] }, "must be quantized, as its operand 'lhs' is"],
    [{ out: [q("2x2", "i4:f32, 0.5")] }, "must be stored in 8 bits, as its operand 'lhs' is"],
    [{ out: [q("2x2", "i8:f16, 0.5")] }, "must express f32, to match its operand 'lhs'"],
    [{ out: [q("2x2", "u8:f32, 0.5")] }, "must have !quant"],
    [{ out: [along("2x2", 0)] }, "must be quantized per tensor, as its operand 'lhs' is"],
    [{ in: [along("2x2", 0), q("2x2")], out: [along("2x2", 0)] }, VALID],
    [
      { in: [along("2x2", 0), along("2x2", 1)], out: [along("2x2", 0)] },
      "must be quantized along dimension 1, as its operand 'rhs' is",
    ],
  ],
  "stablehlo",
);

describeOp("uniform_quantize", { in: ["2xf32"], out: [q("2")] }, [
  [{ in: ["2xf16"] }, "must express f16, to match its operand"],
  [{ in: [q("2", "i4:f64, 1.0")] }, "must express f64, to match its operand"],
]);

describeOp("uniform_dequantize", { in: [q("2")], out: ["2xf32"] }, [[{ out: ["2xf16"] }, "must have f32 elements"]]);

describeOp(
  "reshape",
  { in: [along("3x2x4", 1)], out: [along("3x2x2x2", 1)] },
  [
    [{ out: [along("3x2x2x2", 2)] }, "must keep the product of the sizes before the quantized dimension, 3"],
    [{ out: [along("3x2x2x2", 1, "0.5, 0.5")] }, "scale #1 of the result must be the operand's, 0.25"],
    [{ out: [along("3x2x2x2", 1, "0.5:1, 0.25")] }, "zero point #0 of the result"],
    [{ out: [along("3x1x8", 1, "0.5")] }, "must keep the size of the quantized dimension, 2"],
    [{ in: [q("6")], out: [q("2x3", "i8:f32, 0.25")] }, "must keep the operand's elements"],
  ],
  "stablehlo",
);

describeOp(
  "transpose",
  { in: [along("2x2", 0)], out: [along("2x2", 1)], attributes: { permutation: [1, 0] } },
  [
    [
      { out: [along("2x2", 0)] },
      "must be quantized along dimension 1, which is where the operand's quantized one goes",
    ],
  ],
  "stablehlo",
);

describeOp(
  "broadcast_in_dim",
  { in: [along("1", 0, "0.5")], out: [along("2x2", 1, "0.5, 0.5")], attributes: { broadcast_dimensions: [1] } },
  [
    [
      { out: [along("2x2", 0, "0.5, 0.5")] },
      "must be quantized along dimension 1, which is where the operand's quantized one goes",
    ],
    [{ out: [along("2x2", 1)] }, "scale #1 of the result must be the operand's, 0.5"],
  ],
  "stablehlo",
);

describeOp(
  "dot_general",
  {
    in: [q("2x2"), along("2x2", 1)],
    out: [q("2x2", "i32:f32, 0.5")],
    attributes: {
      dot_dimension_numbers: struct("dot", { lhs_contracting_dimensions: [1], rhs_contracting_dimensions: [0] }),
    },
  },
  [
    [{ in: ["2x2xf32", q("2x2")], out: ["2x2xf32"] }, VALID],
    [{ in: ["2x2xf16", q("2x2")], out: ["2x2xf16"] }, "must express f16, to match its operand 'lhs'"],
    [{ in: ["2x2xf32", q("2x2")], out: ["2x2xf16"] }, "must have f32 elements"],
    [{ in: [q("2x2"), "2x2xf32"] }, "must be quantized, as its operand 'lhs' is"],
    [{ out: ["2x2xf32"] }, "must be quantized, as its operand 'lhs' is"],
    [{ in: [q("2x2"), q("2x2", "i8:f32, 0.5:3")] }, "the zero point 0, not 3"],
    [{ in: [q("2x2"), along("2x2", 0)] }, "which is contracted"],
    [{ in: [q("2x2"), q("2x2", "i4:f32, 0.5")] }, "must be stored in 8 bits, as its operand 'lhs' is"],
    [{ in: [q("2x2"), q("2x2")], out: [along("2x2", 1)] }, "must be quantized per tensor, as its operand 'rhs' is"],
  ],
  "stablehlo",
);

describeOp(
  "convolution",
  {
    in: [q("2x4x2"), along("3x2x2", 2)],
    out: [along("2x2x2", 2)],
    attributes: {
      dimension_numbers: "#hlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>",
      feature_group_count: 1,
      batch_group_count: 1,
    },
  },
  [
    [{ in: [q("2x4x2"), along("3x2x2", 1)] }, "must be quantized along dimension 2, which is its output feature"],
    [{ out: [along("2x2x2", 0)] }, "must be quantized along dimension 2, which is its feature"],
  ],
  "stablehlo",
);
