import { bitWidth } from "../../../core/literals";
import { I1, type Type } from "../../../core/types";
import { all, each, type Refinement, type Refinements } from "../../assemble";
import { ARITHMETIC, carrying, type Operation } from "../../families/arithmetic";
import { fault, shown } from "../../findings";
import { integerOr } from "../../kit/needs";
import { computes, typeRule, type Infer } from "../../kit/rules";
import type { Sizes } from "../../kit/sizes";
import type { Value } from "../../kit/value";

const OTHER_ELEMENTWISE =
  `shli shrsi shrui divui ceildivsi ceildivui remui maxui minui addf subf mulf divf remf maximumf
  minimumf maxnumf minnumf negf`.split(/\s+/);

/** By the number of a predicate. Those that follow are unsigned. */
const COMPARISONS = (["equal", "notEqual", "less", "lessOrEqual", "greater", "greaterOrEqual"] as const).map(
  (name) => ARITHMETIC[name],
);

/** A scalar is as a tensor of rank 0. */
function sizesOf(value: Value): Sizes | undefined {
  return "shape" in value.type ? value.sizes : [];
}

/** The result has the type of the last operand, but for `element`. */
function likeLast(element?: Type): Infer {
  return (operands) => ({ sizes: sizesOf(operands.at(-1)!), element: element ?? operands.at(-1)!.element });
}

function computing(infer: Infer, operation?: Operation): Refinement {
  return computes(operation ? carrying(operation, infer) : infer, (_, [result]) =>
    "shape" in result.type ? result.count : 1,
  );
}

const compareIntegers: Infer = (operands, results, op) => {
  const comparison = COMPARISONS.at(integerOr(op, "predicate", Infinity));
  return (comparison ? carrying(comparison, likeLast(I1)) : likeLast(I1))(operands, results, op);
};

/** `requirement` completes "The op …", for when `holds` is false of the element types. */
function cast(requirement: string, holds: (from: Type, to: Type) => boolean, operation?: Operation): Refinement {
  return all(
    computing(([from]) => ({ sizes: sizesOf(from) }), operation),
    typeRule(([from], [to], { name }) => {
      if (holds(from.element, to.element) || from.type.hasAlias || to.type.hasAlias) return undefined;
      return fault(
        "invalid-type",
        `${name} ${requirement}, but here it goes from ${shown(from.type)} to ${shown(to.type)}.`,
      );
    }),
  );
}

/** Holds when either width is unknown. */
function widths(compare: (from: number, to: number) => boolean): (from: Type, to: Type) => boolean {
  return (from, to) => {
    const [before, after] = [bitWidth(from), bitWidth(to)];
    return before === undefined || after === undefined || compare(before, after);
  };
}

function isNumber({ kind }: Type): boolean {
  return kind !== "index";
}

const widens = widths((from, to) => from < to);
const narrows = widths((from, to) => from > to);
const keepsWidth = widths((from, to) => from === to);

const ON_INTEGERS: Readonly<Record<string, keyof typeof ARITHMETIC>> = {
  addi: "add",
  subi: "subtract",
  muli: "multiply",
  divsi: "divide",
  floordivsi: "floorDivide",
  remsi: "remainder",
  maxsi: "maximum",
  minsi: "minimum",
  andi: "and",
  ori: "or",
  xori: "xor",
  select: "select",
};

const isIndexCast = (from: Type, to: Type): boolean => isNumber(from) !== isNumber(to);

export const ARITH_RULES: Refinements = {
  ...each(OTHER_ELEMENTWISE, computing(likeLast())),
  ...Object.fromEntries(
    Object.entries(ON_INTEGERS).map(([name, operation]) => [name, computing(likeLast(), ARITHMETIC[operation])]),
  ),
  cmpi: computing(compareIntegers),
  cmpf: computing(likeLast(I1)),

  ...each(["extsi", "extui", "extf"], cast("makes a wider type", widens)),
  ...each(["trunci", "truncf"], cast("makes a narrower type", narrows)),
  ...each(
    ["sitofp", "uitofp", "fptosi", "fptoui"],
    cast("can't take or make an index", (from, to) => isNumber(from) && isNumber(to)),
  ),
  index_cast: cast("casts between index and an integer", isIndexCast, ([value]) => value),
  index_castui: cast("casts between index and an integer", isIndexCast),
  bitcast: cast(
    "needs integers or floats of one width",
    (from, to) => isNumber(from) && isNumber(to) && keepsWidth(from, to),
  ),
};
