import { describeOp } from "./describe-op";

describeOp("cholesky", { in: ["5x3x3xf32"], out: ["5x3x3xf32"] }, [
  [{ in: ["3xf32"] }, "must have rank 2 or more"],
  [{ in: ["5x3x4xf32"] }, "must be square"],
  [{ out: ["3x3xf32"] }, "gives tensor<5x3x3xf32>"],
]);

describeOp(
  "triangular_solve",
  {
    in: ["5x3x3xf32", "5x3x2xf32"],
    out: ["5x3x2xf32"],
    attributes: { left_side: true, lower: true, unit_diagonal: false, transpose_a: "#hlo<transpose ADJOINT>" },
  },
  [
    [{ attributes: { left_side: false } }, "3 and 2 don't agree"],
    [{ in: ["5x3x3xf32", "5x2x2xf32"] }, "3 and 2 don't agree"],
    [{ in: ["5x3x3xf32", "3x2xf32"] }, "must have rank 3"],
    [{ in: ["4x3x3xf32", "5x3x2xf32"] }, "4 and 5 don't agree"],
    [
      { attributes: { transpose_a: "#hlo<transpose TRANSPOSE_INVALID>" } },
      "is TRANSPOSE_INVALID, but must be NO_TRANSPOSE, TRANSPOSE or ADJOINT",
    ],
    [{ out: ["5x3x3xf32"] }, "gives tensor<5x3x2xf32>"],
  ],
);

const transform = (kind: string) => ({ fft_type: `#hlo<fft_type ${kind}>`, fft_length: [3, 8] });

describeOp("fft", { in: ["3x8xcomplex<f32>"], out: ["3x8xcomplex<f32>"], attributes: transform("FFT") }, [
  [{ in: ["3x8xf32"] }, "must have complex elements for an FFT"],
  [{ in: ["8xcomplex<f32>"] }, "rank 2 or more"],
  [{ attributes: { fft_length: [] } }, "1 to 3 values"],
]);

describeOp("fft", { in: ["2x3x8xf32"], out: ["2x3x5xcomplex<f32>"], attributes: transform("RFFT") }, [
  [{ in: ["2x3x8xf16"] }, "must have f32 or f64 elements for an RFFT"],
  [{ in: ["2x4x8xf32"] }, "must have a shape that ends in [3, 8], for an RFFT of fft_length [3, 8]"],
  [{ out: ["2x3x8xcomplex<f32>"] }, "gives tensor<2x3x5xcomplex<f32>>"],
]);

describeOp("fft", { in: ["3x5xcomplex<f64>"], out: ["3x8xf64"], attributes: transform("IRFFT") }, [
  [{ in: ["3x8xcomplex<f64>"] }, "must have a shape that ends in [3, 5], for an IRFFT of fft_length [3, 8]"],
  [{ out: ["3x8xf32"] }, "must have f64 elements"],
]);
