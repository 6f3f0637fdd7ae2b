// The updates that optimizers make to a variable.
import type { Refinement, Refinements } from "../../assemble";
import { like } from "../../families/elementwise";
import { times } from "../../kit/costs";
import { computes } from "../../kit/rules";

const DENSE = ["Apply", "ResourceApply"];
const RESOURCE = ["ResourceApply", "ResourceSparseApply"];
const ALL = [...DENSE, "SparseApply", "ResourceSparseApply"];

/** The operations in each one's formula, and the forms that it comes in. */
const OPTIMIZERS: Readonly<Record<string, readonly [steps: number, prefixes: readonly string[]]>> = {
  GradientDescent: [2, DENSE],
  Momentum: [4, ALL],
  KerasMomentum: [4, RESOURCE],
  Adagrad: [6, ALL],
  AdagradV2: [7, ALL],
  AdagradDA: [12, ALL],
  Adadelta: [16, ALL],
  Adam: [12, DENSE],
  AdamWithAmsgrad: [13, ["ResourceApply"]],
  AdaMax: [10, DENSE],
  RMSProp: [11, ALL],
  CenteredRMSProp: [16, ALL],
  Ftrl: [17, ALL],
  FtrlV2: [19, ALL],
  AddSign: [12, DENSE],
  PowerSign: [13, DENSE],
  ProximalAdagrad: [15, ALL],
  ProximalGradientDescent: [8, ALL],
};

/** The forms that take a reference give it back. */
function update(steps: number): Refinement {
  return computes(
    ([variable], results) => results.map(() => like(variable)),
    (operands) => times(steps, operands.find(({ label }) => /'(grad|delta)'/.test(label))?.count),
  );
}

export const OPTIMIZER_UPDATES: Refinements = Object.fromEntries(
  Object.entries(OPTIMIZERS).flatMap(([name, [steps, prefixes]]) =>
    prefixes.map((prefix) => [prefix + name, update(steps)]),
  ),
);
