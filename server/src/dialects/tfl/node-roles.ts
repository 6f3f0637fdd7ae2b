// What a node of a .tflite does to the precision of its numbers.
import type { Operator } from "../../tflite/model";

/** It gives the same values in another type. */
export function isConversion({ code }: Operator): boolean {
  return code === "QUANTIZE" || code === "DEQUANTIZE";
}

/** The runtime prescribes the scale of its result, so probabilities under 1/256 are lost in any int8 model. */
export function hasPrescribedScale({ code }: Operator): boolean {
  return code === "SOFTMAX" || code === "LOGISTIC";
}

/** It runs in TensorFlow's delegate. */
export function isFlex({ code, name }: Operator): boolean {
  return code === "CUSTOM" && name.startsWith("Flex");
}
