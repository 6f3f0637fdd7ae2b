import { describe } from "vitest";
import { infers, warns } from "./cases";

describe("a result that contradicts the operands", () => {
  infers([["MatMul(2x3xf32; 3x4xf32) -> 2x4xf32", 48], ["MatMul(?x3xf32; 4x3xf32) -> ?x4xf32 {transpose_b = true}"]]);
  warns([
    [
      "MatMul(2x3xf32; 3x4xf32) -> 2x5xf32",
      "is tensor<2x5xf32>, but from tensor<2x3xf32> and tensor<3x4xf32> the op gives tensor<2x4xf32>: 5 and 4 don't agree in dimension 1.",
    ],
    ["MatMul(2x3xf32; 3x4xf32) -> 8xf32", "the ranks 1 and 2 don't agree"],
    [
      "MatMul(8x4xf32; 8x4xf32) -> *xf32",
      "tf.MatMul contracts dimension 1 of its operand 'a', tensor<8x4xf32>, with dimension 0 of its operand 'b', tensor<8x4xf32>, but 4 and 8 don't agree.",
    ],
  ]);
});
