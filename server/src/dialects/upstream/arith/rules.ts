import { bitWidth } from "../../../core/literals";
import { I1, type Type } from "../../../core/types";
import { all, each, type Refinement, type Refinements } from "../../assemble";
import { alike } from "../../families/elementwise";
import { fault, shown } from "../../findings";
import { computes, typeRule, type Cost } from "../../kit/rules";
import { merged, pairwise } from "../../kit/sizes";
import { integersIn } from "../integers";

const OTHER_ELEMENTWISE = `shli shrsi shrui ceildivui remui andi ori xori maxui minui addf subf mulf divf remf maximumf
  minimumf maxnumf minnumf negf`.split(/\s+/);

const perElement: Cost = (_, [result]) => ("shape" in result.type ? result.count : 1);

/** An op that programs compute sizes with. */
function onSizes(compute: (left: number, right: number) => number): Refinement {
  return computes(([lhs, rhs]) => {
    const sizes = merged([lhs.sizes, rhs.sizes]);
    return { sizes, element: lhs.element, elements: () => pairwise(integersIn(lhs), integersIn(rhs), compute) };
  }, perElement);
}

/** `requirement` completes "The op …", for when `holds` is false of the element types. */
function cast(requirement: string, holds: (from: Type, to: Type) => boolean, keepsSizes: boolean = false): Refinement {
  return all(
    computes(
      ([from]) => ({ sizes: from.sizes, elements: keepsSizes ? () => integersIn(from) : undefined }),
      perElement,
    ),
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

export const ARITH_RULES: Refinements = {
  ...each(
    OTHER_ELEMENTWISE,
    computes((operands) => alike(operands), perElement),
  ),
  addi: onSizes((left, right) => left + right),
  subi: onSizes((left, right) => left - right),
  muli: onSizes((left, right) => left * right),
  ...each(
    ["divsi", "divui"],
    onSizes((left, right) => Math.trunc(left / right)),
  ),
  ceildivsi: onSizes((left, right) => Math.ceil(left / right)),
  floordivsi: onSizes((left, right) => Math.floor(left / right)),
  remsi: onSizes((left, right) => left % right),
  maxsi: onSizes(Math.max),
  minsi: onSizes(Math.min),
  ...each(
    ["cmpi", "cmpf"],
    computes((operands) => alike(operands, I1), perElement),
  ),
  select: computes(([, ...choices]) => alike(choices), perElement),

  ...each(["extsi", "extui", "extf"], cast("makes a wider type", widens)),
  ...each(["trunci", "truncf"], cast("makes a narrower type", narrows)),
  ...each(
    ["sitofp", "uitofp", "fptosi", "fptoui"],
    cast("can't take or make an index", (from, to) => isNumber(from) && isNumber(to)),
  ),
  ...each(
    ["index_cast", "index_castui"],
    cast("casts between index and an integer", (from, to) => isNumber(from) !== isNumber(to), true),
  ),
  bitcast: cast(
    "needs integers or floats of one width",
    (from, to) => isNumber(from) && isNumber(to) && keepsWidth(from, to),
  ),
};
