import type { Dialect } from "../../core/op-definition";
import { assemble } from "../assemble";
import { ARRAYS } from "./arrays";
import { parseAttribute } from "./attributes";
import { CONTROL_FLOW } from "./rules/control-flow";
import { LAYERS } from "./rules/layers";
import { RECURRENT } from "./rules/recurrent";
import { SAME_SCALES } from "./rules/same-scales";
import { SYNTAX } from "./syntax";
import { parseType } from "./types";

const RULES = [SAME_SCALES, CONTROL_FLOW, ...ARRAYS, LAYERS, RECURRENT];

export const tfl: Dialect = assemble("tfl", [SYNTAX, ...RULES], { parseType, parseAttribute });
