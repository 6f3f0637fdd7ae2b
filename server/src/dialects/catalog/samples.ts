// What an op's constraints allow, for writing a new op: a type for each value, and the cases of an attribute.
import { dialectOf } from "../../core/dialect";
import type { OpDefinition } from "../../core/op";
import { complexType, dialectType, I1, I32, I64, integerType, keywordType, tensorType } from "../../core/types";
import type { Type } from "../../core/types";
import { listingOf } from ".";
import { attributeFacts, FUTURE, impliedType, type AttributeFacts } from "./declarations";
import { termAt, type Application } from "./entries";
import { holds } from "./evaluate";
import type { Noun, Signature } from "./signature";

const OFTEN_UNRANKED = /^tf/;
const OFTEN_SCALAR = /^(?:arith|cf|scf)$/;

/** A constraint on one type reads nothing else of the op. */
const NO_OP = undefined as unknown as Signature;

const samples = new Map<Application | string, Type>();

function* candidates(dialect: string): Generator<Type> {
  const f32 = keywordType("f32");
  const scalars = [f32, I32, I64, I1, keywordType("index")];
  const elements = [
    ...scalars,
    complexType(f32),
    ...[8, 32, 64].map((width) => integerType(width, "unsigned")),
    ...["string", "resource", "variant", "qint8", "quint8", "qint32"].map((name) => dialectType(`tf_type.${name}`)),
    ...["f64", "f16", "bf16"].map(keywordType),
    integerType(8),
  ];
  if (OFTEN_SCALAR.test(dialect)) yield* scalars;
  const shapes = [...(OFTEN_UNRANKED.test(dialect) ? [undefined] : []), [4], [], [4, 4], [4, 4, 4], [4, 4, 4, 4]];
  for (const shape of shapes) for (const element of elements) yield tensorType(shape, element);
  yield dialectType(FUTURE, [tensorType([4], f32)]);
  yield* scalars;
}

function constraintOn(op: OpDefinition | undefined, noun: Noun, group: number): Application | undefined {
  const listing = listingOf(op);
  return listing && termAt(listing.data, listing.entry[`${noun}s`][group]?.type);
}

/** Absent when the group's constraint is unknown, or allows anything. */
export function typeTest(
  op: OpDefinition | undefined,
  noun: Noun,
  group: number,
): ((type: Type) => boolean) | undefined {
  const constraint = constraintOn(op, noun, group);
  return constraint && ((it) => holds(constraint, { signature: NO_OP, it }) !== false);
}

function firstAllowed(dialect: string, allows: (type: Type) => boolean): Type {
  for (const type of candidates(dialect)) if (allows(type)) return type;
  const [first] = candidates(dialect);
  return first;
}

/** A type that the group allows, if one of the common types will do. */
export function sampleType(op: OpDefinition, noun: Noun, group: number): Type {
  const [dialect, constraint] = [dialectOf(op.name), constraintOn(op, noun, group)];
  let sample = samples.get(constraint ?? dialect) ?? impliedType(constraint);
  if (!sample) {
    sample = firstAllowed(dialect, typeTest(op, noun, group) ?? (() => true));
    samples.set(constraint ?? dialect, sample);
  }
  return sample;
}

function factsOf(op: OpDefinition | undefined, attribute: string): AttributeFacts {
  const listing = listingOf(op);
  const term = listing?.entry.attributes?.find(({ name }) => name === attribute)?.value;
  return attributeFacts((listing && termAt(listing.data, term)) ?? true);
}

/** For a list of enums, such as `precision_config`, the enum's name and one whole value. */
export function elementEnum(
  op: OpDefinition | undefined,
  attribute: string,
): { dialectName: string; example: string } | undefined {
  const [name] = attributeFacts(factsOf(op, attribute).each ?? true).classes;
  const example = listingOf(op)?.data.enumExamples[name];
  return example === undefined ? undefined : { dialectName: name.slice(1), example };
}

/** The values that the catalog lists for an attribute, without quotes or type. */
export function listedCases(op: OpDefinition | undefined, attribute: string): readonly string[] {
  return factsOf(op, attribute).cases;
}
