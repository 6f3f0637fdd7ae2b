// Whether a type or an attribute belongs to one of the classes that the catalog's terms name.
import type { Attribute } from "../../core/attributes";
import { dialectOf } from "../../core/dialect";
import { DYNAMIC, type Type } from "../../core/types";
import { isPerTensor, isQuantized, uniformOf } from "../quant/quantized";
import { elementOf, shapeOf } from "../shapes";
import { hasSingleBound } from "./bounds";

/** Absent when we can't tell, which never leads to an error. */
export type Verdict = boolean | undefined;

const UNIFORM_CLASS = /^(perTensor|perAxis)(?::(u?)(\d+))?$/;
/** Number types of less than a byte, and floats of one. Each release of TensorFlow and XLA adds some. */
const NARROW_NUMBER = /^(u?i[24]|f[468]E\w+|!tf_type\.(u?int[24]|float[468]e\w+)ref)$/;
const HALF_COMPLEX = /^complex<b?f16>$/;

export function some<T>(items: readonly T[], test: (item: T) => Verdict): Verdict {
  let verdict: Verdict = false;
  for (const item of items) {
    const outcome = test(item);
    if (outcome) return true;
    if (outcome === undefined) verdict = undefined;
  }
  return verdict;
}

export function negated(verdict: Verdict): Verdict {
  return verdict === undefined ? undefined : !verdict;
}

export function every<T>(items: readonly T[], test: (item: T) => Verdict): Verdict {
  return negated(some(items, (item) => negated(test(item))));
}

/** A dialect's type whose syntax we don't know, so that it may be anything but a builtin type. */
function isOpaque(type: Type): boolean {
  return type.kind === "dialect" && !type.parameters && !type.fields;
}

function hasSignedness(signedness: string): (type: Type) => boolean {
  return (type) => type.kind === "integer" && type.signedness === signedness;
}

function isQuantizedAlongItsAxis(type: Type): boolean {
  const [shape, uniform] = [shapeOf(type), uniformOf(type)];
  if (!shape || uniform?.axis === undefined) return true;
  return shape[uniform.axis] === DYNAMIC || shape[uniform.axis] === uniform.scales.length;
}

const TYPE_CLASSES = new Map<string, (type: Type) => Verdict>(
  Object.entries({
    rankedTensor: (type) => type.kind === "tensor" && type.shape !== undefined,
    unrankedTensor: (type) => type.kind === "tensor" && type.shape === undefined,
    shaped: (type) => (isOpaque(type) ? undefined : "shape" in type),
    ranked: (type) => shapeOf(type) !== undefined,
    static: (type) => shapeOf(type)?.includes(DYNAMIC) === false,
    bounded: hasSingleBound,
    signless: hasSignedness("signless"),
    signed: hasSignedness("signed"),
    unsigned: hasSignedness("unsigned"),
    quantized: (type) => type.kind === "dialect" && isQuantized(type),
    tensorflow: (type) => type.kind === "dialect" && dialectOf(type.name) === "tf_type",
    quantizedAlongItsAxis: isQuantizedAlongItsAxis,
  } satisfies Record<string, (type: Type) => Verdict>),
);

function isInUniformClass(type: Type, name: string): Verdict {
  const [, granularity, sign, width] = UNIFORM_CLASS.exec(name) ?? [];
  if (!granularity) return false;
  const uniform = uniformOf(type);
  if (!uniform) return isOpaque(type) ? undefined : false;
  if (uniform.blockAxes) return undefined;
  const hasStorage = !width || (uniform.storageWidth === Number(width) && !(sign && uniform.isSigned));
  return hasStorage && isPerTensor(uniform) === (granularity === "perTensor");
}

function isInClass(type: Type, name: string): Verdict {
  if (name === type.kind || name === type.text) return true;
  const test = TYPE_CLASSES.get(name);
  if (test) return test(type);
  if (type.kind !== "dialect") return false;
  if (!name.startsWith("!")) return isQuantized(type) && isInUniformClass(type, name);
  if (name === `!${type.name}`) return true;
  // A type that the dialect has gained, or one of its own in the long form `!dialect<"…">`.
  return isOpaque(type) && name.startsWith(`!${type.name.split(".", 1)[0]}.`) ? undefined : false;
}

function mayHaveBeenAdded({ text }: Type, classes: readonly string[]): boolean {
  if (NARROW_NUMBER.test(text)) return classes.some((name) => NARROW_NUMBER.test(name));
  // StableHLO has these from 1.25 on. TensorFlow's own ops don't.
  return HALF_COMPLEX.test(text) && classes.includes("complex<f32>") && !classes.includes("!tf_type.complex64ref");
}

export function isTypeIn(type: Type, classes: readonly string[]): Verdict {
  if (type.hasAlias) return undefined;
  const verdict = some(classes, (name) => isInClass(type, name));
  return verdict === false && mayHaveBeenAdded(type, classes) ? undefined : verdict;
}

function isDenseOf(attribute: Attribute, test: (element: Type) => boolean): Verdict {
  return attribute.kind === "dense" && attribute.type && test(elementOf(attribute.type));
}

/** A dialect's attribute can implement any interface. */
function implementsInterface(attribute: Attribute, kinds: readonly Attribute["kind"][]): Verdict {
  return attribute.kind === "dialect" ? undefined : kinds.includes(attribute.kind);
}

const ATTRIBUTE_CLASSES = new Map<string, (attribute: Attribute) => Verdict>(
  Object.entries({
    integer: ({ kind }) => kind === "integer" || kind === "boolean",
    boolean: (value) => value.kind === "boolean" || (value.kind === "integer" && value.type?.text === "i1"),
    flatSymbol: (value) => value.kind === "symbol" && value.path.length === 1,
    elements: (value) => implementsInterface(value, ["dense", "sparse", "resource"]),
    typed: (value) =>
      implementsInterface(value, ["dense", "sparse", "resource", "integer", "float", "boolean", "string"]),
    denseIntegers: (value) => isDenseOf(value, ({ kind }) => kind === "integer" || kind === "index"),
    denseNumbers: (value) => isDenseOf(value, ({ kind }) => kind !== "dialect"),
  } satisfies Record<string, (attribute: Attribute) => Verdict>),
);

export function isAttributeOf(attribute: Attribute, name: string): Verdict {
  if (attribute.kind === "alias") return undefined;
  if (name.startsWith("array<")) {
    // These were all written `dense<…>` once.
    if (attribute.kind === "dense") return undefined;
    return attribute.kind === "denseArray" && name === `array<${attribute.element.text}>`;
  }
  if (!name.startsWith("#")) {
    const test = ATTRIBUTE_CLASSES.get(name);
    return test ? test(attribute) : attribute.kind === name;
  }
  if (attribute.kind !== "dialect") return false;
  if (name === `#${attribute.name}`) return true;
  // One of the same dialect that we can't read may be another spelling of it.
  return !attribute.fields && name.startsWith(`#${dialectOf(attribute.name)}.`) ? undefined : false;
}
