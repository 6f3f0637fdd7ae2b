import { assemble, type DialectSource } from "../assemble";
import { elementwiseByTraits } from "../families/elementwise";
import { ARRAYS } from "./arrays";
import { parseAttribute } from "./attributes";
import { MATH } from "./math";
import { CONTROL_FLOW } from "./rules/control-flow";
import { SAME_SCALES } from "./rules/same-scales";
import { SYNTAX } from "./syntax";
import { parseType } from "./types";

const RULES = [SAME_SCALES, CONTROL_FLOW, ...ARRAYS, ...MATH];

export const tfl: DialectSource = assemble("tfl", [SYNTAX, ...RULES], {
  everyOp: elementwiseByTraits,
  parseType,
  parseAttribute,
});
