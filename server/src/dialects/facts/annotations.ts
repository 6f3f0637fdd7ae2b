// What the attributes of an op, or of a function's argument, say about a value.
import { stringValue, type Attribute, type AttributeMap, type LiteralAttribute } from "../../core/attributes";
import type { OpView } from "../../core/op";
import { arrayElements } from "../constants";

/** Those that describe how the op's results, or the argument, are spread over devices. */
const DISTRIBUTIONS = ["mhlo.sharding", "_XlaSharding", "tf._XlaSharding", "_layout", "tf._layout", "layout"];

export const BYTE_STRINGS = ["tfl.const_bytes", "tf_type.tensor_proto"];
export const LAYOUT_ATTRIBUTES = ["dtensor.layout", "dtensor.mesh"];

export function distributionsIn(attributes: AttributeMap): [name: string, value: Attribute][] {
  return [...attributes].filter(([name]) => DISTRIBUTIONS.includes(name) || name === "_mesh");
}

export function describesResults(attribute: string): boolean {
  return DISTRIBUTIONS.includes(attribute) || ["sharding", "sdy.sharding"].includes(attribute);
}

export function argumentAttributes(func: OpView, position: number): AttributeMap | undefined {
  const all = func.attribute("arg_attrs");
  const own = arrayElements(all)?.at(position);
  return own?.kind === "dictionary" ? own.entries : undefined;
}

export function argumentDevice(attributes: AttributeMap): string | undefined {
  return stringValue(attributes.get("tf.device")) || undefined;
}

/** Every dialect names them alike: `tf.Const`, `tfl.pseudo_qconst`, `arith.constant`. */
export function isConstantOp(name: string): boolean {
  return /const(ant)?$/i.test(name);
}

/** The constant that an op gives as its one result. */
export function constantOf(op: OpView): LiteralAttribute | undefined {
  const value = valueOf(op);
  return value?.kind === "dense" || value?.kind === "sparse" || value?.kind === "resource" ? value : undefined;
}

/** The same, for a result that is no tensor. */
export function scalarConstantOf(op: OpView): Attribute | undefined {
  const value = valueOf(op);
  return value?.kind === "integer" || value?.kind === "float" || value?.kind === "boolean" ? value : undefined;
}

function valueOf(op: OpView): Attribute | undefined {
  return isConstantOp(op.name) && op.resultTypes.length === 1 ? op.attribute("value") : undefined;
}
