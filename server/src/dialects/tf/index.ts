// What TensorFlow checks of its ops beyond their catalog entries, a file for each family.
import { assemble, type DialectSource } from "../assemble";
import { elementwiseByTraits } from "../families/elementwise";
import { ARRAYS } from "./arrays";
import { CALLS } from "./calls";
import { CONTROL_FLOW } from "./control-flow";
import { HOST_COMPUTE } from "./host-compute";
import { MATH } from "./math";
import { PARSING } from "./parsing";
import { REGION_CONTROL_FLOW } from "./region-control-flow";
import { RESOURCES } from "./resources";
import { RUNTIME, verifyIfrtProgram } from "./runtime";
import { STORED_DEFAULTS } from "./stored-defaults";
import { TPU } from "./tpu";
import { XLA } from "./xla";

const FAMILIES = [
  ...ARRAYS,
  ...MATH,
  CALLS,
  CONTROL_FLOW,
  HOST_COMPUTE,
  PARSING,
  REGION_CONTROL_FLOW,
  RESOURCES,
  RUNTIME,
  STORED_DEFAULTS,
  TPU,
  XLA,
];

export const tf: DialectSource = assemble("tf", FAMILIES, {
  everyOp: elementwiseByTraits,
  verifySymbol: verifyIfrtProgram,
});
