import { elementCount } from "../../../core/literals";
import { DYNAMIC, tensorType, type Type } from "../../../core/types";
import { all, each, rule, type Refinement, type Refinements } from "../../assemble";
import { integersOf } from "../../constants";
import { shapeVector } from "../../families/making";
import { moves } from "../../families/moving";
import { fault, shown } from "../../findings";
import { free } from "../../kit/costs";
import { badType, described, needOperands, needShape, needType } from "../../kit/needs";
import { costs, typeRule, type Check, type Infer } from "../../kit/rules";
import { broadcast, derived, fixed, productOf, type Sizes } from "../../kit/sizes";
import { needArguments, needYield, type RegionContract } from "../../region-checks";
import { shapesAgree, staticShapeOf } from "../../shapes";
import { INDEX } from "../common-syntax";
import { inferDim, inferEntry, scalar } from "../integers";
import { SHAPE, SIZE, VALUE_SHAPE } from "./types";

const ASSUMED: RegionContract = { index: 0, role: "body", terminator: "shape.assuming_yield" };
const REDUCER: RegionContract = { index: 0, role: "body", terminator: "shape.yield" };

const BOOKKEEPING = `any value_as_shape with_shape size_to_index index_to_size from_extents from_extent_tensor
  is_broadcastable shape_eq concat split_at value_of const_size cstr_eq cstr_require const_witness yield
  assuming_yield`.split(/\s+/);

function isAmong(type: Type, ...candidates: Type[]): boolean {
  return candidates.some((candidate) => candidate.text === type.text);
}

/** An error in an operand needs a result that can hold it. */
function keepsErrors(holder: Type, infer?: Infer): Refinement {
  return all(
    infer ? moves(infer) : costs(free),
    typeRule((operands, [result]) => {
      const source = operands.find(({ type }) => isAmong(type, SHAPE, SIZE, VALUE_SHAPE));
      return source && needType(result, holder, `${described(source)}, which may hold an error`);
    }),
  );
}

function checked(check: Check): Refinement {
  return all(costs(free), typeRule(check));
}

const broadcastShapes: Infer = (shapes) => {
  const extents = (): Sizes | undefined => {
    const lists = shapes.map((shape) => shape.elements());
    return lists.every((list) => list !== undefined) ? lists.reduce(broadcast, []) : undefined;
  };
  return {
    sizes: [
      derived(
        shapes.map((shape) => shape.size(0)),
        Math.max,
      ),
    ],
    elements: extents,
  };
};

const constantShape: Infer = (_, __, op) => {
  const extents = integersOf(op.attribute("shape"));
  return extents && { sizes: [fixed(extents.length)], elements: () => extents.map(fixed) };
};

const needConstantShape: Check = (_, [result], op) => {
  const extents = op.attribute("shape");
  const shape = extents?.kind === "dense" ? staticShapeOf(extents.type) : undefined;
  return shape && !isAmong(result.type, SHAPE) ? needType(result, tensorType([elementCount(shape)], INDEX)) : undefined;
};

const needMeeting: Check = ([left, right]) => {
  const isSize = (type: Type): boolean => isAmong(type, SIZE, INDEX);
  if (isSize(left.type) === isSize(right.type) && shapesAgree(left.shape, right.shape)) return undefined;
  const message = `shape.meet takes two sizes, or two shapes that may have one rank, but here it has ${shown(left.type)} and ${shown(right.type)}.`;
  return fault("type-mismatch", message);
};

export const SHAPE_RULES: Refinements = {
  ...each(BOOKKEEPING, costs(free)),
  ...each(["add", "mul", "div"], keepsErrors(SIZE)),
  ...each(
    ["max", "min"],
    checked(([left, right], [result]) => needType(result, isAmong(left.type, right.type) ? left.type : SIZE)),
  ),
  dim: moves(inferDim),
  get_extent: keepsErrors(SIZE, inferEntry),
  num_elements: keepsErrors(SIZE, ([shape]) => scalar(() => productOf(shape.elements() ?? [shape.entry()]))),
  rank: keepsErrors(SIZE, ([shape]) => scalar(() => shape.size(0))),
  broadcast: keepsErrors(SHAPE, broadcastShapes),
  shape_of: all(
    keepsErrors(SHAPE, ([value]) => ("shape" in value.type ? shapeVector(value) : undefined)),
    typeRule(([value], [result]) => needShape(result, [value.rank ?? DYNAMIC], () => described(value))),
  ),
  const_shape: all(moves(constantShape), typeRule(needConstantShape)),
  to_extent_tensor: all(
    moves(([shape]) => ({ sizes: shape.sizes, elements: () => shape.elements() })),
    typeRule((_, [result]) =>
      result.type.kind === "tensor" && result.element.kind === "index"
        ? undefined
        : badType(result, "be a tensor of index"),
    ),
  ),
  meet: checked(needMeeting),
  cstr_broadcastable: checked((_, __, op) => needOperands(op, 2)),
  assuming_all: checked((_, __, op) => needOperands(op, 1)),
  assuming: rule((op) => needYield(op, ASSUMED, op.resultTypes, "the op's results have")),
  reduce: rule((op) => {
    const [shape, ...initial] = op.operandTypes;
    const expected = [INDEX, isAmong(shape, SHAPE) ? SIZE : INDEX, ...initial];
    return (
      needArguments(op, REDUCER, expected, "the position, the extent and the initial values have") ??
      needYield(op, REDUCER, op.resultTypes, "the op's results have")
    );
  }),
};
