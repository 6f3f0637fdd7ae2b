// Checks an op against the constraints in its catalog entry. Only a constraint that is surely false is an error.
import { detached } from "../../core/strings";
import { attributeText, stringValue } from "../../core/attributes";
import type { Finding, OpView } from "../../core/op";
import type { Type } from "../../core/types";
import { counted, didYouMean, nearMiss, shortened } from "../../text/wording";
import { firstFinding, shown } from "../findings";
import { uniformOf } from "../quant/quantized";
import { elementOf } from "../shapes";
import { isTypeIn } from "./classes";
import { attributeFacts } from "./declarations";
import { describeAttribute, describeType } from "./describe";
import {
  inputsOf,
  isApplication,
  termAt,
  type Application,
  type DialectData,
  type OpEntry,
  type Term,
} from "./entries";
import { holds } from "./evaluate";
import { explainPredicate } from "./explain";
import { signatureOf, type Side, type Signature } from "./signature";
import { verifyTrait } from "./traits";

function verifySegments(
  { op }: Signature,
  { noun, declared, types, isSegmented, sizes, groups }: Side,
): Finding | undefined {
  if (!isSegmented || groups) return undefined;
  const name = `${noun}SegmentSizes`;
  const names = declared.map((group) => group.name).join(", ");
  if (sizes) {
    const message = `The ${name} of ${op.name} must divide its ${counted(types.length, noun)} among (${names}), but they are [${shortened(sizes.join(", "))}].`;
    return { code: `${noun}-count`, message };
  }
  // Custom syntax shows the groups itself, and older text has the sizes in a constant.
  if (op.definition?.syntax || types.length === 0 || op.attribute(name) || op.attribute(`${noun}_segment_sizes`))
    return undefined;
  const message = `${op.name} needs ${name} = array<i32: …>, with the number of ${noun}s in each of (${names}).`;
  return { code: "invalid-attribute", message };
}

function verifyAttributes(signature: Signature, entry: OpEntry, data: DialectData): Finding | undefined {
  return firstFinding(entry.attributes, ({ name, value }) => {
    const [it, constraint] = [signature.op.attribute(name), termAt(data, value)];
    if (!it || !constraint || holds(constraint, { signature, it }) !== false) return undefined;
    const meant = nearMiss(stringValue(it) ?? "", attributeFacts(constraint).cases);
    const subject = `The attribute '${name}' of ${signature.op.name}`;
    const message = `${subject} must be ${describeAttribute(constraint)}, but it is ${shortened(attributeText(it))}.`;
    return { code: "invalid-attribute", message: message + didYouMean(meant && `"${meant}"`) };
  });
}

function typeRequirement(constraint: Term, type: Type): string {
  if (isTypeIn(type, ["quantizedAlongItsAxis"])) return `be ${describeType(constraint, type)}`;
  const { axis, scales } = uniformOf(type)!;
  return `have a dimension ${axis} of size ${scales.length}, for its ${counted(scales.length, "scale")}`;
}

/** It asks only that the type be a tensor, and what its elements are. */
function isBlindToShape(term: Term): boolean {
  if (!isApplication(term)) return false;
  const [operator, subject, ...classes] = term;
  if (operator === "and" || operator === "or") return inputsOf(term).every(isBlindToShape);
  return operator === "is" && (isApplication(subject, "element") || classes.every((name) => name === "tensor"));
}

// A model has few distinct types, and fewer element types, so each constraint remembers those that it has allowed.
const allowedTypes = new Map<Application, { readonly texts: Set<string>; readonly isByElement: boolean }>();
const MOST_REMEMBERED = 256;

function allowsType(constraint: Application, type: Type, signature: Signature): boolean {
  const test = (): boolean => holds(constraint, { signature, it: type }) !== false;
  if (signature.op.takesShortCuts === false) return test();
  let allowed = allowedTypes.get(constraint);
  if (!allowed) allowedTypes.set(constraint, (allowed = { texts: new Set(), isByElement: isBlindToShape(constraint) }));
  const { texts, isByElement } = allowed;
  if (isByElement && type.kind !== "tensor") return test();
  const { text } = isByElement ? elementOf(type) : type;
  if (texts.has(text)) return true;
  if (!test()) return false;
  if (texts.size === MOST_REMEMBERED) texts.clear();
  texts.add(detached(text));
  return true;
}

function verifyTypes(signature: Signature, side: Side, data: DialectData): Finding | undefined {
  return firstFinding(side.groups, (types, group) => {
    const constraint = termAt(data, side.declared[group].type);
    const index = constraint ? types.findIndex((it) => !allowsType(constraint, it, signature)) : -1;
    if (index < 0) return undefined;
    const name = side.nameAt(side.startOf(group) + index);
    const subject = `${name[0].toUpperCase()}${name.slice(1)} of ${signature.op.name}`;
    const message = `${subject} must ${typeRequirement(constraint!, types[index])}, but it is ${shown(types[index])}.`;
    return { code: "invalid-type", message };
  });
}

/** The op must have as many operands and results as its entry allows, and its required attributes. */
export function verifySignature(op: OpView, entry: OpEntry, data: DialectData): Finding | undefined {
  const signature = signatureOf(op, entry);
  const sides = [signature.operands, signature.results];
  return (
    firstFinding(sides, (side) => verifySegments(signature, side)) ??
    verifyAttributes(signature, entry, data) ??
    firstFinding(sides, (side) => verifyTypes(signature, side, data)) ??
    firstFinding(entry.traits, (trait) => verifyTrait(trait, signature)) ??
    firstFinding(entry.predicates, (number) =>
      holds(data.terms[number], { signature }) === false ? explainPredicate(data.terms[number], signature) : undefined,
    )
  );
}

export function verifyRegions(op: OpView, entry: OpEntry, data: DialectData): Finding | undefined {
  const { regions = [], traits } = entry;
  const structure = (message: string): Finding => ({ code: "structure", message });
  const least = regions.filter((region) => !region.count).length;
  if (op.regions.length < least) {
    return structure(`${op.name} has at least ${counted(least, "region")}, but here it has ${op.regions.length}.`);
  }
  const signature = signatureOf(op, entry);
  return firstFinding(op.regions, (it, index) => {
    // Only the last group of regions can vary in size.
    const { name, count, blocks } = regions[index] ?? regions.at(-1);
    const subject = `${name && !count ? `The region '${name}'` : `Region #${index}`} of ${op.name}`;
    const constraint = termAt(data, blocks);
    if (constraint && holds(constraint, { signature, it }) === false) {
      const bound = `${constraint[0] === "==" ? "" : "at most "}${counted(constraint[2] as number, "block")}`;
      return structure(`${subject} must have ${bound}, but it has ${it.blocks.length}.`);
    }
    const argumentCount = traits?.includes("NoRegionArguments") ? it.blocks[0]?.argumentTypes.length : 0;
    return argumentCount ? structure(`${subject} takes no arguments, but here it has ${argumentCount}.`) : undefined;
  });
}
