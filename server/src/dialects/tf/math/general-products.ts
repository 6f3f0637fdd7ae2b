// Products and convolutions in XLA's manner, which name their dimensions in a serialized message.
import type { OpView } from "../../../core/op";
import { all, type Refinement, type Refinements } from "../../assemble";
import { integersOf } from "../../constants";
import {
  convolutionCost,
  featuresFirst,
  inferConvolution,
  type Convolution,
  type Layout,
} from "../../families/convolution";
import { costOfProduct, inferProduct, type AxisPair, type Product } from "../../families/product";
import type { Slide } from "../../families/windows";
import { integerOr } from "../../kit/needs";
import { retyped } from "../../kit/outcomes";
import { dimensionFields } from "../../kit/protobuf";
import { computes, type Reader } from "../../kit/rules";
import { isPerDimension, paddingOf } from "./data-format";
import { uniform } from "./quantization";

const NUMBERS = "dimension_numbers";

/** For the input, the filter and the output: the fields of the batch, the feature and the spatial dimensions. */
type LayoutFields = readonly (readonly [batch: number, feature: number, spatial: number])[];

const XLA_FIELDS: LayoutFields = [
  [7, 8, 11],
  [4, 3, 6],
  [9, 10, 12],
];
const QUANTIZED_FIELDS: LayoutFields = [
  [1, 2, 3],
  [5, 4, 6],
  [7, 8, 9],
];

/** Whether they are different dimensions of a tensor of this rank. */
function areAxes(axes: readonly number[], rank: number = Infinity): boolean {
  return new Set(axes).size === axes.length && axes.every((axis) => axis < rank);
}

const describeDot: Reader<Product | undefined> = ([left, right], _, op) => {
  const fields = dimensionFields(op.attribute(NUMBERS));
  if (!fields || fields[1].length !== fields[2].length || fields[3].length !== fields[4].length) return undefined;
  if (!areAxes([...fields[1], ...fields[3]], left.rank) || !areAxes([...fields[2], ...fields[4]], right.rank))
    return undefined;
  const pairs = (field: number): AxisPair[] => fields[field].map((axis, index) => [axis, fields[field + 1][index]]);
  return { contracted: pairs(1), batch: pairs(3) };
};

function layoutsIn(op: OpView, numbering: LayoutFields): Layout[] | undefined {
  const fields = dimensionFields(op.attribute(NUMBERS));
  if (!fields) return undefined;
  const layouts = numbering.map(([batch, feature, spatial]) => ({
    batch: fields[batch].at(-1) ?? 0,
    feature: fields[feature].at(-1) ?? 0,
    spatial: fields[spatial],
  }));
  const rank = layouts[0].spatial.length + 2;
  const isWhole = ({ batch, feature, spatial }: Layout): boolean =>
    spatial.length + 2 === rank && areAxes([batch, feature, ...spatial], rank);
  return layouts.every(isWhole) ? layouts : undefined;
}

/** Each list has an entry for each dimension, and the paddings two. Absent if one doesn't. */
export function generalSlides(
  count: number,
  [strides, inputDilations, dilations]: readonly (number[] | undefined)[],
  paddings: number[] | undefined,
): Slide[] | undefined {
  if (!isPerDimension(strides, count) || paddings?.length !== 2 * count) return undefined;
  if (!isPerDimension(inputDilations, count) || !isPerDimension(dilations, count)) return undefined;
  return strides.map((stride, axis) => ({
    stride,
    padding: [paddings[2 * axis], paddings[2 * axis + 1]],
    inputDilation: inputDilations[axis],
    dilation: dilations[axis],
  }));
}

function convolutionOf(op: OpView, [input, filter, output]: Layout[], slides?: Slide[]): Convolution | undefined {
  return slides && { input, filter, output, slides, batchGroups: integerOr(op, "batch_group_count", 1) };
}

const describeConvolution: Reader<Convolution | undefined> = (operands, _, op) => {
  const layouts = layoutsIn(op, XLA_FIELDS);
  if (!layouts) return undefined;
  const [strides, paddings, ...dilations] = operands.slice(2, 6).map((operand) => operand.integers());
  return convolutionOf(op, layouts, generalSlides(layouts[0].spatial.length, [strides, ...dilations], paddings));
};

/** An attribute that is absent or empty has its default. */
const describeQuantized: Reader<Convolution | undefined> = ([{ rank = 0 }], _, op) => {
  const isDefault =
    (dimensionFields(op.attribute(NUMBERS)) ?? (op.attribute(NUMBERS) ? [[0]] : [])).flat().length === 0;
  const layouts = isDefault ? rank >= 2 && Array<Layout>(3).fill(featuresFirst(rank)) : layoutsIn(op, QUANTIZED_FIELDS);
  if (!layouts) return undefined;
  const count = layouts[0].spatial.length;
  const listOr = (name: string, length: number, entry: number): number[] => {
    const list = integersOf(op.attribute(name));
    return list?.length ? list : Array<number>(length).fill(entry);
  };
  const steps = ["window_strides", "lhs_dilation", "rhs_dilation"].map((name) => listOr(name, count, 1));
  const slides = generalSlides(count, steps, listOr("explicit_padding", 2 * count, 0));
  if (paddingOf(op) !== "SAME") return convolutionOf(op, layouts, slides);
  const isUndilated = slides?.every(({ inputDilation }) => inputDilation === 1);
  return convolutionOf(op, layouts, isUndilated ? slides!.map((slide) => ({ ...slide, padding: "same" })) : undefined);
};

function convolution(describe: Reader<Convolution | undefined>): Refinement {
  return computes(retyped(inferConvolution(describe)), (operands, results, op) => {
    const described = describe(operands, results, op);
    return described && convolutionCost(operands[1], results[0], described.output.feature);
  });
}

export const generalConvolution: Refinement = convolution(describeConvolution);

const dot = computes(retyped(inferProduct(describeDot)), costOfProduct(describeDot));

export const GENERAL_PRODUCTS: Refinements = {
  XlaDot: dot,
  XlaDotV2: dot,
  XlaConv: generalConvolution,
  UniformQuantizedConvolution: all(uniform("lhs_", "rhs_", "output_"), convolution(describeQuantized)),
  UniformQuantizedConvolutionHybrid: all(uniform("rhs_"), convolution(describeQuantized)),
};
