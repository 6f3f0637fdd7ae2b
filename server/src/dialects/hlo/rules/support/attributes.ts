// Reading HLO's attributes.
import { integerValue, type Attribute } from "../../../../core/attributes";
import type { Fields } from "../../../../core/fields";
import type { OpView } from "../../../../core/op";
import { shapeOf, type Shape } from "../../../shapes";

export function integerOf(op: OpView, name: string): number | undefined {
  return integerValue(op.attribute(name));
}

export function fieldsOf(attribute: Attribute | undefined): Fields | undefined {
  return attribute?.kind === "dialect" ? attribute.fields : undefined;
}

export function enumOf(op: OpView, name: string): string | undefined {
  const value = fieldsOf(op.attribute(name))?.value;
  return typeof value === "string" ? value : undefined;
}

/** A number that is left out is 0. */
export function numberField(fields: Fields, name: string): number {
  return Number(fields[name] ?? 0);
}

/** A list that is left out is empty. */
export function integersField(fields: Fields, name: string): readonly number[] {
  return (fields[name] as readonly number[] | undefined) ?? [];
}

export function denseShapeOf(attribute: Attribute | undefined): Shape | undefined {
  return attribute?.kind === "dense" ? shapeOf(attribute.type) : undefined;
}
