import { describeOp, VALID } from "./describe-op";
import { bounded, struct } from "./op-text";

const precisions = (...levels: string[]) => ({
  precision_config: `[${levels.map((level) => `#hlo<precision ${level}>`)}]`,
});

describeOp("dot", { in: ["2x3xf32", "3x4xf32"], out: ["2x4xf32"] }, [
  [{ in: ["3xi8", "3xi8"], out: ["i32"] }, VALID],
  [{ out: [bounded("?x4xf32", "1, ?")] }, VALID],
  [{ in: ["2x3xf32", "3xf32"] }, "gives tensor<2xf32>"],
  [{ in: ["2x3xf32", "4x4xf32"] }, "3 and 4 don't agree"],
  [{ in: ["2x3xf32", "3x4x1xf32"] }, "must be a vector or a matrix"],
  [
    { attributes: precisions("HIGH", "HIGH", "HIGH") },
    "is a list of 3, but must have at most a value for lhs and one for rhs",
  ],
]);

function numbers(change: Record<string, number[]>) {
  const lists = {
    lhs_batching_dimensions: [1],
    rhs_batching_dimensions: [0],
    lhs_contracting_dimensions: [2],
    rhs_contracting_dimensions: [1],
  };
  return { dot_dimension_numbers: struct("dot", { ...lists, ...change }) };
}

const algorithm = `#hlo.dot_algorithm<lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f32,
  lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false>`;

describeOp("dot_general", { in: ["2x7x3xf32", "7x3x4xf32"], out: ["7x2x4xf32"], attributes: numbers({}) }, [
  [{ out: ["2x7x4xf32"] }, "gives tensor<7x2x4xf32>"],
  [{ in: ["2x7x3xf32", "6x3x4xf32"] }, "7 and 6 don't agree"],
  [{ in: ["2x7x3xf32", "7x5x4xf32"] }, "3 and 5 don't agree"],
  [
    { attributes: numbers({ rhs_batching_dimensions: [] }) },
    "is [], but must have 1 value, as 'lhs_batching_dimensions' does",
  ],
  [
    { attributes: numbers({ lhs_contracting_dimensions: [1] }) },
    "is [1], but must not name dimension 1, as 'lhs_batching_dimensions' does",
  ],
  [{ attributes: numbers({ rhs_contracting_dimensions: [3] }) }, "is [3], but must be in the range 0 to 2"],
  [{ attributes: { algorithm, ...precisions("DEFAULT", "DEFAULT") } }, VALID],
  [{ attributes: { algorithm, ...precisions("DEFAULT", "HIGH") } }, "is HIGH, but must be DEFAULT"],
]);
