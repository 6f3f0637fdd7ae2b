// Pooling, and the other ops that look through windows without weighing what they see.
import type { Size } from "../../../core/inference";
import type { OpView } from "../../../core/op";
import { all, each, type Refinement, type Refinements } from "../../assemble";
import { integersOf } from "../../constants";
import { like } from "../../families/elementwise";
import { moves } from "../../families/moving";
import { inferPooling, pooling, poolingCost, type Pooling } from "../../families/windows";
import { firstFinding } from "../../findings";
import { needRanks, needSameSize } from "../../kit/agreement";
import { needRank } from "../../kit/needs";
import { amended } from "../../kit/outcomes";
import { computes, refinedRule, type Infer, type Reader } from "../../kit/rules";
import { dependingOn, either, fixed, productOf } from "../../kit/sizes";
import { channelAxis, isPerDimension, layoutOf, slidesOf } from "./data-format";
import { withRange } from "./quantization";

type Describe = Reader<Pooling | undefined>;

/** Only the maximum of an image may be taken across channels. */
function windowsOf(op: OpView, rank: number, sizes: number[] | undefined, strides?: number[]): Pooling | undefined {
  if (!isPerDimension(sizes, rank)) return undefined;
  const kept = rank === 4 && op.name.includes("MaxPool") ? [0] : [0, channelAxis(op, rank)];
  return slidesOf(op, rank, strides)?.map((slide, axis) =>
    kept.includes(axis) ? undefined : { ...slide, size: fixed(sizes[axis]) },
  );
}

function inAttributes(rank: number, name: string = "ksize"): Describe {
  return (_, __, op) => windowsOf(op, rank, integersOf(op.attribute(name)));
}

/** The last two operands hold the windows' sizes and strides. */
const inOperands: Describe = (operands, _, op) => {
  const [sizes, strides] = operands.slice(-2).map((operand) => operand.integers());
  return strides && windowsOf(op, 4, sizes, strides);
};

const inferMaxPoolV2: Infer = (operands, results, op) => {
  const [input, sizes, strides] = operands;
  if (sizes.integers() && strides.integers()) return inferPooling(inOperands)(operands, results, op);
  const pooled = (size: Size, axis: number): Size => dependingOn([size, sizes.entry(axis), strides.entry(axis)]);
  return { sizes: input.sizes?.map((size, axis) => (axis === 0 ? size : pooled(size, axis))), element: input.element };
};

/** It has the shape of one of its operands, and `pooled` is the operand that has an element for each window. */
function gradient(rank: number, describe: Describe, source: number = 0, pooled: number = 2): Refinement {
  return computes(
    (operands) => needRank(operands[source], rank) ?? like(operands[source].atRank(rank)),
    poolingCost(describe, pooled),
  );
}

function averageGradient(rank: number): Refinement {
  return computes(
    ([shape, { element }]) => ((shape.count ?? rank) === rank ? { sizes: shape.entries(rank), element } : undefined),
    poolingCost(inAttributes(rank), 1),
  );
}

/** What each window sees goes into the last dimension. */
function patches(rank: number): Refinement {
  const describe = inAttributes(rank, "ksizes");
  return moves((operands, results, op) =>
    amended(inferPooling(describe)(operands, results, op), ({ sizes, element }) => {
      const seen = describe(operands, results, op)!.map((window) => window?.size ?? []);
      return { sizes: sizes!.with(-1, productOf([...seen.flat(), sizes!.at(-1)!])), element };
    }),
  );
}

/** The filter is HWC. */
const underFilter: Describe = ([, filter], _, op) =>
  slidesOf(op, 4)?.map((slide, axis) =>
    layoutOf(op, 4).spatial.includes(axis) ? { ...slide, size: filter.size(axis - 1) } : undefined,
  );

const inferDilation: Infer = ([input, filter], results, op) =>
  needRanks([input, filter], 4, 3) ??
  needSameSize(input, 3, filter, 2) ??
  amended(inferPooling(underFilter)([input, filter], results, op), ({ sizes, element }) => ({
    sizes: sizes!.with(3, either(input.size(3), filter.size(2))),
    element,
  }));

const [FLAT, SOLID] = [inAttributes(4), inAttributes(5)];

export const POOLING: Refinements = {
  ...each(["MaxPool", "AvgPool", "MaxPoolGradGrad", "MaxPoolGradGradWithArgmax"], pooling(FLAT)),
  ...each(["MaxPool3D", "AvgPool3D", "MaxPool3DGradGrad"], pooling(SOLID)),
  MaxPoolV2: computes(inferMaxPoolV2, poolingCost(inOperands)),
  MaxPoolGradGradV2: pooling(inOperands),
  MaxPoolWithArgmax: computes(
    (...reading) => amended(inferPooling(FLAT)(...reading), (output) => [output, { sizes: output.sizes }]),
    poolingCost(FLAT),
  ),
  ...each(["QuantizedMaxPool", "QuantizedAvgPool"], computes(withRange(inferPooling(FLAT)), poolingCost(FLAT))),
  MaxPoolGrad: all(
    refinedRule((operands) => firstFinding(operands, (operand) => needRank(operand, 4))),
    gradient(4, FLAT),
  ),
  MaxPoolGradWithArgmax: gradient(4, FLAT),
  MaxPoolGradV2: gradient(4, inOperands),
  MaxPool3DGrad: gradient(5, SOLID),
  AvgPoolGrad: averageGradient(4),
  AvgPool3DGrad: averageGradient(5),
  ExtractImagePatches: patches(4),
  ExtractVolumePatches: patches(5),
  Dilation2D: computes(inferDilation, poolingCost(underFilter)),
  Dilation2DBackpropInput: gradient(4, underFilter),
  Dilation2DBackpropFilter: gradient(3, underFilter, 1),
};
