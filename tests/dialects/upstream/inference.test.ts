import { expect, it } from "vitest";
import { infers, warns } from "../cases";
import { lastOpNamed } from "../last-op";
import { within } from "./support";

infers([
  ["arith.addf(2x3xf32; 2x3xf32) -> 2x3xf32", 6],
  ["arith.index_cast(2xi32) -> 2xindex", 2],
  ["shape.shape_of(?x3xf32) -> 2xindex", 0],
  ["tensor.reshape(?xf32; 2xi32 = [2, 3]) -> 2x3xf32", 0],
  ["tensor.concat(2x?xf32; 3x4xf32) -> 5x4xf32 {dim = 0 : i64}", 0],
]);

warns([["tensor.reshape(6xf32; 2xi32 = [2, 3]) -> 3x2xf32", "3 and 2 don't agree"]]);

it.each([
  ["tensor<?x3xf32>", "tensor.dim %a, %one : tensor<?x3xf32>", [3]],
  ["tensor<?x3xf32>", "shape.shape_of %a : tensor<?x3xf32> -> tensor<2xindex>", [undefined, 3]],
  ["index", "tensor.from_elements %a, %one : tensor<2xindex>", [undefined, 1]],
  ["", "arith.addi %one, %one : index", [2]],
  ["", "arith.index_cast %one : index to i32", [1]],
  ["", "shape.const_shape [4, 5] : tensor<2xindex>", [4, 5]],
])("knows the sizes in %s: %s", (types, text, expected) => {
  const op = lastOpNamed(within(types, `%one = arith.constant 1 : index\n%0 = ${text}`), text.split(" ")[0]);
  const [result] = op.definition.infer(op).results;
  expect(result.elements().map(({ value }) => value)).toEqual(expected);
});
