import { expect, test } from "vitest";
import { firstJump } from "../../server/src/numerics/jump";
import { pairTensors } from "../../server/src/numerics/tensor-pairs";

/** Each step is "OP result operand…". The input is `x`, and the last result is the output. */
function graphOf(...steps: string[]) {
  const parts = steps.map((step) => step.split(" "));
  const names = ["x", ...parts.map(([, result]) => result)];
  return {
    tensors: names.map((name) => ({ name, type: "FLOAT32", shape: [4] })),
    inputs: [0],
    outputs: [steps.length],
    operators: parts.map(([code, , ...operands], node) => ({
      code,
      name: code,
      inputs: operands.length > 0 ? operands.map((name) => names.indexOf(name)) : [node],
      outputs: [node + 1],
    })),
  };
}

test.each([
  ["a suffix moves to another op", ["MUL a", "ADD a1"], ["MUL a1", "ADD a2"], ["a1=a", "a2=a1"]],
  ["a conversion takes the name", ["MUL a"], ["QUANTIZE q", "MUL a1", "DEQUANTIZE a"], ["a1=a", "q=x", "a=a"]],
  ["fused names are in another order", ["CONV r;b;c"], ["CONV c;r;b1"], ["c;r;b1=r;b;c"]],
  ["only A is fused", ["CONV r;b;c", "ADD s"], ["CONV b;c", "RELU r", "ADD s"], ["r=r;b;c", "s=s"]],
  ["only B is fused", ["CONV b;c", "RELU r"], ["CONV r;b;c"], ["r;b;c=r"]],
  ["layers are numbered", ["MUL d_1", "MUL d_2", "MUL d_3"], ["MUL d_1", "MUL d_3"], ["d_1=d_1", "d_3=d_3"]],
  ["the names are unrelated", ["MUL a"], ["MUL b"], []],
])("tensors are paired where %s", (_, ofA, ofB, expected) => {
  const [a, b] = [graphOf(...ofA), graphOf(...ofB)];
  const pairs = [...pairTensors(a, b, new Map([[0, 0]]))].slice(1);
  expect(pairs.map(([inB, inA]) => `${b.tensors[inB].name}=${a.tensors[inA].name}`)).toEqual(expected);
});

test.each([
  ["a lasting rise", "MUL", [0.01, 0.15, 0.12], 2],
  ["slow growth", "MUL", [0.04, 0.12, 0.3], undefined],
  ["a rise that the next layer forgets", "MUL", [0.01, 0.15, 0.015], undefined],
  ["a gross rise", "MUL", [0.01, 0.9, 0.015], 2],
  ["small probabilities", "SOFTMAX", [0.01, 0.9, 0.9], undefined],
  ["an error handed through a tensor without a figure", "MUL", [0.08, undefined, 0.12], undefined],
])("the jump in %s", (_, op, errors, expected) => {
  const figures = { elements: 4, norm: 1, notFiniteAlike: 0, notFiniteApart: 0, channelError: null, shapes: null };
  const differences = new Map(
    errors.flatMap((distance, node) => (distance ? [[node + 1, { ...figures, distance }]] : [])),
  );
  expect(firstJump(graphOf("ADD a", `${op} b`, "ADD c"), differences)?.tensor).toBe(expected);
});
