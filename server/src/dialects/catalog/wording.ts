// An op's constraints in few words, for a reader and not for an error.
import { keywordType } from "../../core/types";
import { describeAttribute, describeType, listed } from "./describe";
import { type Application, type OpEntry } from "./entries";

/** No constraint names it, so no family of types is spelled out for its sake. */
const NO_TYPE = keywordType("none");

/** An error spells everything out. A reader takes in more from fewer words. */
const SHORTER: readonly (readonly [RegExp, string])[] = [
  [/element type is a float type of 16.*, i1 or a !tf_type type/g, "element type is any TensorFlow type"],
  [/(a )?ranked tensor of static shape/g, "$1statically shaped tensor"],
  [/(of rank [\w ]+?) whose element type is/g, "$1, of"],
  [/ whose element type is /g, " of "],
  [/, a float type of at most 8 bits or a float type of 16 to 64 bits/g, " or floats"],
  [/a float type of at most 8 bits(,| or) a float type of 16 to 64 bits/g, "floats"],
  [/a float type of 16 to 64 bits/g, "16- to 64-bit floats"],
  [/(?<=.)an? (signless|signed|unsigned) integer type/g, "$1 integers"],
  [/signless integers, unsigned integers/g, "integers"],
  [/complex<f(32|64)>, complex<f(32|64)>/g, "complex numbers"],
  [/, complex<f(32|64)> or complex<f(32|64)>/g, " or complex numbers"],
  [/(?<=.)a (quantized|qint or quint) type/g, "$1 types"],
  [/ with no '::', such as @f|, such as (@f|dense<\u2026>)/g, ""],
  [/in which each (value )?is/g, "with each element"],
  [/^an? /, ""],
  [/^name with no value$/, "a flag, with no value"],
];

const TRAIT_WORDS: readonly (readonly [RegExp, string])[] = [
  [/^SameOperandsAndResultType|^OperandsSameAsResultsTypeOrRef$/, "operands and result have one type"],
  [/^SameOperandsAndResultElementType/, "operands and result have one element type"],
  [/^SameOperandsAndResultShape$/, "operands and result have one shape"],
  [/^CompatibleOperandsAndResultType$/, "operands and result have compatible types"],
  [/^CompatibleOperandsAndResultElementType$/, "operands and result have compatible element types"],
  [/^CompatibleOperandsElementType$/, "operands have compatible element types"],
  [/^SameOperandsElementType$/, "operands have one element type"],
  [/^SameOperandsShape$/, "operands have one shape"],
  [/^SameTypeOperands$/, "operands have one type"],
  [/^PairwiseSameOperandAndResultType$/, "each result has its operand's type"],
  [/^PairwiseSameOperandAndResultElementType$/, "each result has its operand's element type"],
  [/^ResultsBroadcastableShape$/, "operands broadcast to the result's shape"],
  [/^(Hlo)?IsCommutative$/, "commutative"],
  [/^IsTerminator$/, "ends its block"],
  [/^IsIsolatedFromAbove$/, "its regions can't use values from outside"],
];

/** Such as "tensor of f32 or f64". Absent when anything is allowed. */
export function typeConstraintText(constraint: Application | undefined): string | undefined {
  return constraint && brief(describeType(constraint, NO_TYPE));
}

export function attributeConstraintText(constraint: Application | undefined): string | undefined {
  return constraint && brief(describeAttribute(constraint));
}

function brief(words: string | undefined): string | undefined {
  return words ? SHORTER.reduce((text, [long, short]) => text.replace(long, short), words) : undefined;
}

/** What holds across an op's operands and results, and where it may stand. */
export function rulesOf({ traits = [], parents }: OpEntry): string[] {
  const said = traits.flatMap((trait) => TRAIT_WORDS.find(([names]) => names.test(trait))?.[1] ?? []);
  return [...new Set(said), ...(parents ? [`only in ${listed(parents)}`] : [])];
}

/** Absent when they are unknown. */
export function effectsOf({ effects, resourceEffects = [], operands, results }: OpEntry): string | undefined {
  const onResources = resourceEffects.map(({ effect, resource, operand, result }) => {
    const holder = operand === undefined ? results[result ?? -1] : operands[operand];
    return `${effect} the ${resource} resource${holder ? ` in ${holder.name}` : ""}`;
  });
  if (onResources.length > 0) return listed(onResources, "and");
  return effects && (effects.length > 0 ? `${listed(effects, "and")} memory` : "none");
}
