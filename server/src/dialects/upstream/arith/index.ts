import type { OpSyntax } from "../../../core/op-syntax";
import { I1, I32, shapedType, typeText, type Type } from "../../../core/types";
import { enumKeyword } from "../../../format/attribute-directives";
import type { FormatOptions } from "../../../format/compile";
import { namesText } from "../../../format/list-text";
import { assemble, each, format, syntax, type Refinement, type Refinements, type DialectSource } from "../../assemble";
import { constant } from "./constant";
import { flagsDirective, parseAttribute } from "./flags";
import { ARITH_RULES } from "./rules";

export const INTEGER_PREDICATES = "eq ne slt sle sgt sge ult ule ugt uge".split(" ");
export const FLOAT_PREDICATES = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split(" ");
const ROUNDING_MODES = ["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"];

const FAST_MATH = "('fastmath' ~ custom(fastmath)^)?";
const OVERFLOW = "('overflow' ~ custom(overflow)^)?";
const ROUNDING = "(custom(rounding)^)?";
const EXACT = "flag('exact', $isExact)";
const NON_NEGATIVE = "flag('nneg', $nonNeg)";

const custom: FormatOptions["custom"] = {
  fastmath: () => flagsDirective("fastmath", "fastmath"),
  overflow: () => flagsDirective("overflow", "overflowFlags"),
  rounding: () => enumKeyword("roundingmode", ROUNDING_MODES, I32),
};

function binary(modifiers: string): Refinement {
  const sameTypeAs = { lhs: "result", rhs: "result" };
  return format(`$lhs ',' $rhs ${modifiers} attr-dict ':' type($result)`, { custom, sameTypeAs });
}

function booleansLike(type: Type): Type | undefined {
  if (type.kind === "alias") return undefined;
  return "shape" in type ? shapedType(type.kind, type.shape, I1, type.extras, type.shapeText) : I1;
}

function comparison(predicates: readonly string[], modifiers: string): Refinement {
  return format(`custom(predicate) ',' $lhs ',' $rhs ${modifiers} attr-dict ':' type($lhs)`, {
    custom: { ...custom, predicate: () => enumKeyword("predicate", predicates) },
    sameTypeAs: { rhs: "lhs" },
    derivedTypes: { result: ["lhs", booleansLike] },
  });
}

function cast(modifiers: string): Refinement {
  return format(`$in ${modifiers} attr-dict ':' type($in) 'to' type($out)`, { custom });
}

/** The condition's type is written only when it is not i1. */
const selectSyntax: OpSyntax = {
  parse(parser) {
    const operands = parser.readOperands();
    if (operands.length !== 3) parser.reject(`arith.select has 3 operands, but here it has ${operands.length}.`);
    parser.readAttributes();
    parser.expect(":");
    const first = parser.readType();
    const [condition, result] = parser.accept(",") ? [first, parser.readType()] : [I1, first];
    parser.setOperandTypes(operands, [condition, result, result]);
    parser.setResultTypes([result]);
  },
  print({ operands, resultTypes: [result], attributesText }) {
    const condition = operands[0].type.text === I1.text ? "" : `${typeText(operands[0].type)}, `;
    return ` ${namesText(operands)}${attributesText()} : ${condition}${typeText(result)}`;
  },
};

function arithmetic(): Refinements {
  return {
    ...each(["addi", "subi", "muli", "shli"], binary(OVERFLOW)),
    ...each(["divsi", "divui", "shrsi", "shrui"], binary(EXACT)),
    ...each(["ceildivsi", "ceildivui", "floordivsi", "remsi", "remui"], binary("")),
    ...each(["andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui"], binary("")),
    ...each(["addf", "subf", "mulf", "divf"], binary(`${ROUNDING} ${FAST_MATH}`)),
    ...each(["remf", "maximumf", "minimumf", "maxnumf", "minnumf"], binary(FAST_MATH)),
    ...each(
      ["mulsi_extended", "mului_extended"],
      format("$lhs ',' $rhs attr-dict ':' type($lhs)", { sameTypeAs: { rhs: "lhs", low: "lhs", high: "lhs" } }),
    ),
    addui_extended: format("$lhs ',' $rhs attr-dict ':' type($sum) ',' type($overflow)", {
      sameTypeAs: { lhs: "sum", rhs: "sum" },
    }),
    negf: format(`$operand ${FAST_MATH} attr-dict ':' type($result)`, { custom, sameTypeAs: { operand: "result" } }),
    cmpi: comparison(INTEGER_PREDICATES, ""),
    cmpf: comparison(FLOAT_PREDICATES, FAST_MATH),
    select: syntax(selectSyntax),
    constant,
  };
}

function casts(): Refinements {
  return {
    ...each(["extsi", "sitofp", "fptosi", "fptoui", "index_cast", "bitcast"], cast("")),
    ...each(["extui", "uitofp", "index_castui"], cast(NON_NEGATIVE)),
    extf: cast(FAST_MATH),
    trunci: cast(OVERFLOW),
    truncf: cast(`${ROUNDING} ${FAST_MATH}`),
  };
}

export const arith: DialectSource = assemble("arith", () => [arithmetic(), casts(), ARITH_RULES], { parseAttribute });
