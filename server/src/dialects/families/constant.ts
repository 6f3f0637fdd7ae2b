import { all, facts, type Refinement } from "../assemble";
import { free } from "../kit/costs";
import { computes } from "../kit/rules";
import { fixed, MOST_DIMENSIONS } from "../kit/sizes";
import { integersOf } from "../constants";
import { elementOf, staticShapeOf } from "../shapes";

/** An op whose one result is the tensor in an attribute. */
export function constant(attribute: string = "value"): Refinement {
  return all(
    facts({ constantValue: (op) => op.attribute(attribute) }),
    computes((_, [result], op) => {
      const value = op.attribute(attribute);
      const type = value && "literal" in value ? value.type : undefined;
      const elements = (result.count ?? 0) <= MOST_DIMENSIONS ? () => integersOf(value)?.map(fixed) : undefined;
      return type && { sizes: staticShapeOf(type)?.map(fixed), element: elementOf(type), elements };
    }, free),
  );
}
