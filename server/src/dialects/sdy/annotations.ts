// The attributes that Shardy puts on the ops of any dialect.
import type { Attribute } from "../../core/attributes";
import type { FieldValue } from "../../core/fields";
import type { Finding, OpView } from "../../core/op";
import type { Type } from "../../core/types";
import { arrayElements } from "../constants";
import { firstFinding } from "../findings";
import { signatureOf, symbolOf } from "../func/signature";
import { attributeSubject } from "../kit/needs";
import { SHARDING, SHARDINGS } from "./attributes";
import { EDGES, verifyEdges } from "./edges";
import { FACTOR_RULE, verifyFactorRule } from "./factors";
import type { Notation } from "./notation";
import { verifySharding, verifyShardings, wrongKind } from "./sharding-checks";
import { SHARDING_KEY, signatureSharding } from "./written";

/** The attribute is of this notation, and passes `verify` unless an alias hides a part of it. */
export function needNotation<Value extends FieldValue>(
  notation: Notation<Value>,
  attribute: Attribute | undefined,
  subject: string,
  verify?: (value: Value) => Finding | undefined,
): Finding | undefined {
  if (!attribute || attribute.kind === "alias") return undefined;
  if (!notation.is(attribute)) return wrongKind(subject, attribute, `a #${notation.name}`);
  const value = notation.in(attribute);
  return value === undefined ? undefined : verify?.(value);
}

export function verifyAnnotation(op: OpView, name: string): Finding | undefined {
  const [attribute, subject] = [op.attribute(name)!, attributeSubject(op, name)];
  switch (name) {
    case SHARDING_KEY:
      return needNotation(SHARDINGS, attribute, subject, (shardings) => verifyShardings(shardings, op, "result"));
    case "sdy.sharding_rule":
      return needNotation(FACTOR_RULE, attribute, subject, (rule) => verifyFactorRule(op, rule));
    case "sdy.propagation_edges":
      return needNotation(EDGES, attribute, subject, (steps) => verifyEdges(op, steps));
    case "sdy.result_propagation_edges":
    case "sdy.block_arg_propagation_edges": {
      const isList = arrayElements(attribute)?.every((each) => each.kind === "alias" || EDGES.is(each));
      return isList ? undefined : wrongKind(subject, attribute, `an array of #${EDGES.name}`);
    }
    default:
      return undefined;
  }
}

export function verifySignatureShardings(op: OpView): Finding | undefined {
  const signature = signatureOf(op);
  if (!signature) return undefined;
  const verifySide = (noun: string, list: "arg_attrs" | "res_attrs", types: readonly Type[]): Finding | undefined =>
    firstFinding(types, (type, index) => {
      const attribute = signatureSharding(op, list, index);
      if (!attribute) return undefined;
      const subject = `The sharding of ${noun} #${index} of ${symbolOf(op)}`;
      return needNotation(SHARDING, attribute, subject, (sharding) => verifySharding(sharding, type, op, subject));
    });
  return verifySide("argument", "arg_attrs", signature.inputs) ?? verifySide("result", "res_attrs", signature.results);
}
