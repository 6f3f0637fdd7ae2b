import { describe, it } from "vitest";
import { expectError, expectValid, generic } from "../../../support/mlir";
import { describeOp, VALID } from "./describe-op";
import { struct } from "./op-text";

function layouts(...lists: number[][]) {
  return `[${lists.map((list) => `dense<${list.length > 0 ? JSON.stringify(list) : ""}> : tensor<${list.length}xindex>`)}]`;
}

function alias(output_tuple_indices: number[], operand_index: number, operand_tuple_indices: number[]) {
  const fields = { output_tuple_indices, operand_index, operand_tuple_indices };
  return { attributes: { output_operand_aliases: `[${struct("output_operand_alias", fields)}]` } };
}

describeOp(
  "custom_call",
  {
    in: ["2x3xf32", "token"],
    out: [["3xf32"]],
    attributes: { call_target_name: '"f"', operand_layouts: layouts([1, 0], []), result_layouts: layouts([0]) },
  },
  [
    [{ attributes: { result_layouts: undefined } }, "needs both operand_layouts and result_layouts, or neither"],
    [
      { attributes: { operand_layouts: layouts([1, 0]) } },
      "is a list of 1, but must have 2 layouts, one for each operand",
    ],
    [{ attributes: { operand_layouts: layouts([1, 1], []) } }, "is [1, 1], but must not name dimension 1 twice"],
    [{ attributes: { operand_layouts: layouts([1, 0], [0]) } }, "is [0], but must be empty"],
    [{ attributes: { result_layouts: layouts([0, 1]) } }, "is [0, 1], but must have 1 value"],
    [{ out: [[["3xf32"]]] }, "must not be a tuple, which can't be given a layout"],
    [{ attributes: { api_version: "4 : i32", backend_config: "{a = 1}" } }, VALID],
    [{ attributes: { api_version: "4 : i32", backend_config: '"a"' } }, "must be a dictionary"],
    [{ attributes: { backend_config: "{a = 1}" } }, "must be a string"],
  ],
);

describeOp(
  "custom_call",
  {
    in: [["i8", "3xf32"]],
    out: ["3xf32", "f32"],
    attributes: { call_target_name: '"f"', ...alias([0], 0, [1]).attributes },
  },
  [
    [alias([0], 1, []), "is 1, but must name one of the op's 1 operand"],
    [alias([0], 0, [2]), "is [2], but must lead to a part of tuple<tensor<i8>, tensor<3xf32>>"],
    [alias([0, 0], 0, [1]), "is [0, 0], but must lead to a part of tuple<tensor<3xf32>, tensor<f32>>"],
    [alias([1], 0, [1]), "an output of tensor<f32> can't be an alias of an operand of tensor<3xf32>"],
  ],
);

describe.each(["stablehlo", "mhlo"])("%s.composite", (dialect) => {
  const composite = (name: string, callee: string) =>
    callee + generic(`${dialect}.composite`, ["tensor<f32>"], ["tensor<i8>"], `name = "${name}", decomposition = @f`);
  const matching = "func.func private @f(tensor<f32>) -> tensor<i8>\n";

  it("accepts a function of its own signature", () => expectValid(composite("my.op", matching)));

  it.each([
    ["op", matching, 'must be of the form "namespace.op"'],
    ["my.op", "", "@f is not defined"],
    ["my.op", "module @f {}\n", "must be a func.func"],
    ["my.op", "func.func private @f() -> tensor<i8>\n", "has 1 operand, but @f takes 0"],
    ["my.op", "func.func private @f(tensor<f32>) -> tensor<i16>\n", "but @f returns tensor<i16>"],
  ])("rejects %s with %j", (name, callee, message) => void expectError(composite(name, callee), message));
});
