import type { Attribute } from "../../core/attributes";
import type { Type } from "../../core/types";
import { all, facts, type Refinement } from "../assemble";
import { integersOf } from "../constants";
import { fixed, MOST_DIMENSIONS } from "../kit/sizes";
import { elementOf, staticShapeOf } from "../shapes";
import { tensorProtoType } from "../tf-type/attributes";
import { moves } from "./moving";

/** The type of the tensor in an attribute. */
export function heldType(value: Attribute | undefined): Type | undefined {
  return value && "literal" in value ? value.type : tensorProtoType(value);
}

/** An op whose one result is the tensor in an attribute. If that holds stored values, `typeAttribute` has their type. */
export function constant(attribute: string = "value", typeAttribute?: string): Refinement {
  return all(
    facts({ constantValue: (op) => op.attribute(attribute) }),
    moves((_, [result], op) => {
      const value = op.attribute(attribute);
      const type = heldType(value);
      const declared = typeAttribute === undefined ? undefined : op.attribute(typeAttribute);
      const elements = (result.count ?? 0) <= MOST_DIMENSIONS ? () => integersOf(value)?.map(fixed) : undefined;
      if (!type) return undefined;
      const element = elementOf(declared?.kind === "type" ? declared.type : type);
      return { sizes: staticShapeOf(type)?.map(fixed), element, elements };
    }),
  );
}
