// The traits that relate the types of an op's operands and results.
import type { Finding } from "../../core/op";
import { surelyDiffer, type Type } from "../../core/types";
import { counted } from "../../text/wording";
import { shown } from "../findings";
import { elementsAreCompatible } from "../hlo/rules/support/elements";
import { isQuantized } from "../quant/quantized";
import { broadcastShape, elementOf, shapeOf, shapesAgree, shownShape, type Shape } from "../shapes";
import { areCastCompatible, withoutRef } from "../tf-type/compatibility";
import { fitsBounds } from "./bounds";
import type { Side, Signature } from "./signature";

interface Slot {
  readonly type: Type;
  readonly side: Side;
  readonly index: number;
}

interface Agreement {
  readonly code: Finding["code"];
  /** Such as "the same shape". */
  readonly wording: string;
  readonly isOfElements?: boolean;
  agree(left: Type, right: Type): boolean;
}

type Trait = (signature: Signature) => Finding | undefined;

function slotsOf(side: Side): Slot[] {
  return side.types.map((type, index) => ({ type, side, index }));
}

function allSlots({ operands, results }: Signature): Slot[] {
  return slotsOf(operands).concat(slotsOf(results));
}

function stated({ type, side, index }: Slot): string {
  return `${side.nameAt(index)} is ${shown(type)}`;
}

function disagreement(
  { op }: Signature,
  { code, wording }: Agreement,
  scope: string,
  left: Slot,
  right: Slot,
): Finding {
  return { code, message: `${op.name} needs ${wording} for ${scope}, but ${stated(left)} and ${stated(right)}.` };
}

/** A dynamic size agrees with any, so agreement with the first isn't enough. Only a hostile text has more than this. */
const MOST_COMPARED = 16;

function verifyAgreement(
  signature: Signature,
  agreement: Agreement,
  scope: string,
  slots: Slot[],
): Finding | undefined {
  const distinct: Slot[] = [];
  for (const slot of slots) {
    if (distinct.some(({ type }) => type.text === slot.type.text)) continue;
    const other = distinct.find(({ type }) => !agreement.agree(type, slot.type));
    if (other) return disagreement(signature, agreement, scope, other, slot);
    if (distinct.length < MOST_COMPARED) distinct.push(slot);
  }
  return undefined;
}

function amongOperands(agreement: Agreement): Trait {
  return (signature) => {
    const { op, operands } = signature;
    if (operands.types.length === 0)
      return { code: "operand-count", message: `${op.name} needs at least one operand.` };
    return verifyAgreement(signature, agreement, "all its operands", slotsOf(operands));
  };
}

function hasOneElementType({ op: { operandTypes, resultTypes } }: Signature): boolean {
  const [first] = operandTypes;
  const isLikeFirst = (type: Type): boolean => elementOf(type).text === elementOf(first).text;
  return first !== undefined && operandTypes.every(isLikeFirst) && resultTypes.every(isLikeFirst);
}

function throughout(agreement: Agreement): Trait {
  return (signature) =>
    agreement.isOfElements && hasOneElementType(signature)
      ? undefined
      : verifyAgreement(signature, agreement, "its operands and results", allSlots(signature));
}

function pairwise(agreement: Agreement): Trait {
  return (signature) => {
    const [operands, results] = [slotsOf(signature.operands), slotsOf(signature.results)];
    if (operands.length !== results.length) {
      const counts = `${counted(operands.length, "operand")} and ${counted(results.length, "result")}`;
      return {
        code: "result-count",
        message: `${signature.op.name} has a result for each operand, but here it has ${counts}.`,
      };
    }
    const odd = operands.find(({ type, index }) => !agreement.agree(type, results[index].type));
    return odd && disagreement(signature, agreement, "each operand and its result", odd, results[odd.index]);
  };
}

function both(first: Trait, second: Trait): Trait {
  return (signature) => first(signature) ?? second(signature);
}

function ofElements(wording: string, agree: Agreement["agree"]): Agreement {
  return {
    code: "invalid-type",
    wording,
    isOfElements: true,
    agree: (left, right) => agree(elementOf(left), elementOf(right)),
  };
}

const SAME_TYPE: Agreement = {
  code: "invalid-type",
  wording: "the same type",
  agree: (left, right) => !surelyDiffer(left, right),
};

const SAME_SHAPE: Agreement = {
  code: "shape-mismatch",
  wording: "the same shape",
  agree: (left, right) => "shape" in left === "shape" in right && shapesAgree(shapeOf(left), shapeOf(right)),
};

const SAME_ELEMENT = ofElements("the same element type", SAME_TYPE.agree);
const SAME_ELEMENT_OR_REF = ofElements("the same element type", (left, right) =>
  SAME_TYPE.agree(withoutRef(left), withoutRef(right)),
);
/** Each release of TensorFlow Lite gives more ops a quantized form, whose result has a scale of its own. */
const SAME_ELEMENT_OR_RESCALED: Agreement = {
  ...SAME_ELEMENT_OR_REF,
  agree: (left, right) => (isQuantized(left) && isQuantized(right)) || SAME_ELEMENT_OR_REF.agree(left, right),
};
const CASTABLE_ELEMENT = ofElements("compatible element types", (left, right) =>
  areCastCompatible(withoutRef(left), withoutRef(right)),
);

const HLO_ELEMENT = ofElements("compatible element types", elementsAreCompatible);

/** HLO holds each value's bounds against the first's only. */
const withinFirstBounds: Trait = (signature) => {
  const [first, ...others] = allSlots(signature);
  const agree = (left: Type, right: Type): boolean => fitsBounds(left, right) && fitsBounds(right, left);
  const other = others.find(({ type }) => !agree(first.type, type));
  return other && disagreement(signature, { ...HLO_SHAPE, agree }, "its operands and results", first, other);
};

const HLO_SHAPE: Agreement = { ...SAME_SHAPE, wording: "compatible shapes" };

function isMappable({ type }: Slot): boolean {
  return type.kind === "tensor" || type.kind === "vector";
}

const SAME_CONTAINER: Agreement = {
  code: "shape-mismatch",
  wording: "the same shape",
  agree: (left, right) =>
    left.kind === right.kind && !shapeOf(left) === !shapeOf(right) && SAME_SHAPE.agree(left, right),
};

/** Operands may be scalars, but once one isn't, no result is. */
function verifyElementwise(signature: Signature): Finding | undefined {
  const [operands, results] = [slotsOf(signature.operands), slotsOf(signature.results)];
  const mapped = operands.filter(isMappable);
  if (mapped.length === 0 && !results.some(isMappable)) return undefined;
  const slots = [...(mapped.length > 0 ? mapped : operands), ...results];
  return verifyAgreement(signature, SAME_CONTAINER, "its operands and results", slots);
}

function verifyBroadcast({ op, operands, results }: Signature): Finding | undefined {
  const mismatch = (message: string): Finding => ({ code: "shape-mismatch", message });
  let shape: Shape | undefined;
  for (const slot of slotsOf(operands)) {
    const own = shapeOf(slot.type);
    if (!own) continue;
    const wider = shape && shape !== own ? broadcastShape(shape, own) : own;
    if (!wider) {
      return mismatch(
        `${op.name} broadcasts its operands, but ${stated(slot)}, which doesn't broadcast with ${shownShape(shape!)}.`,
      );
    }
    shape = wider;
  }
  if (!shape) return undefined;
  // An unranked operand may add dimensions in front, and MLIR never checks those.
  const { length } = shape;
  const odd = slotsOf(results).find(({ type }) => length > 0 && !shapesAgree(shape, shapeOf(type)?.slice(-length)));
  return odd && mismatch(`The operands of ${op.name} broadcast to ${shownShape(shape)}, but ${stated(odd)}.`);
}

/** By MLIR's names. */
const TYPE_TRAITS: Readonly<Record<string, Trait | undefined>> = {
  SameTypeOperands: amongOperands(SAME_TYPE),
  SameOperandsShape: amongOperands(SAME_SHAPE),
  SameOperandsElementType: amongOperands(SAME_ELEMENT),
  SameOperandsAndResultShape: throughout(SAME_SHAPE),
  SameOperandsAndResultElementType: throughout(SAME_ELEMENT),
  SameOperandsAndResultType: both(throughout(SAME_ELEMENT), throughout(SAME_SHAPE)),
  Elementwise: verifyElementwise,
  ResultsBroadcastableShape: verifyBroadcast,
  SameOperandsAndResultElementTypeResolveRef: throughout(SAME_ELEMENT_OR_REF),
  SameOperandsAndResultTypeResolveRef: both(throughout(SAME_ELEMENT_OR_RESCALED), throughout(SAME_SHAPE)),
  OperandsSameAsResultsTypeOrRef: both(throughout(CASTABLE_ELEMENT), throughout(SAME_SHAPE)),
  CompatibleOperandsElementType: amongOperands(HLO_ELEMENT),
  CompatibleOperandsAndResultElementType: throughout(HLO_ELEMENT),
  CompatibleOperandsAndResultType: both(throughout(HLO_ELEMENT), both(throughout(HLO_SHAPE), withinFirstBounds)),
  PairwiseSameOperandAndResultType: pairwise(SAME_TYPE),
  PairwiseSameOperandAndResultElementType: pairwise(SAME_ELEMENT),
};

/** Most ops have one type throughout, and then these have nothing to find. */
function isUniform({ op: { operandTypes, resultTypes } }: Signature): boolean {
  const isFirst = (type: Type): boolean => type === operandTypes[0];
  return operandTypes.length > 0 && resultTypes.length === 1 && operandTypes.every(isFirst) && isFirst(resultTypes[0]);
}

export function verifyTrait(name: string, signature: Signature): Finding | undefined {
  const trait = TYPE_TRAITS[name];
  return trait && (name.startsWith("Pairwise") || !isUniform(signature)) ? trait(signature) : undefined;
}
