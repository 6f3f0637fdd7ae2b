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
  ["tensor<?x3xf32>; index", "tensor.dim %a, %b : tensor<?x3xf32>", [undefined, [1]], [3]],
  ["tensor<?x3xf32>", "shape.shape_of %a : tensor<?x3xf32> -> tensor<2xindex>", [], [undefined, 3]],
  ["index; index", "tensor.from_elements %a, %b : tensor<2xindex>", [undefined, [1]], [undefined, 1]],
  ["tensor<2xi32>; index", "tensor.extract %a[%b] : tensor<2xi32>", [[4, 5], [1]], [5]],
  ["index; index", "arith.muli %a, %b : index", [[2], [3]], [6]],
  ["index; index", "arith.cmpi slt, %a, %b : index", [[2], [3]], [1]],
  ["index", "arith.index_cast %a : index to i32", [[7]], [7]],
  ["", "arith.constant 7 : index", [], [7]],
  ["", "shape.const_shape [4, 5] : tensor<2xindex>", [], [4, 5]],
])("follows the sizes through (%s) %s", (types, text, known, expected) => {
  const op = lastOpNamed(within(types, `%0 = ${text}`), text.split(" ")[0]);
  const { operandTypes, resultTypes } = op;
  const [result] = op.definition.infer(op, { operandTypes, resultTypes, elementsOf: (index) => known[index] }).results;
  expect(result.elements().map(({ value }) => value)).toEqual(expected);
});
