// What the ops of tfl mean for a model's quantization.
import type { Attribute } from "../../core/attributes";
import { numbersOf } from "../constants";

/** `observes` passes a float on, and notes the range that calibration found for it. */
export type QuantizationRole = "quantizes" | "dequantizes" | "observes" | "unpacks";

const ROLES: ReadonlyMap<string, QuantizationRole> = new Map([
  ["tfl.quantize", "quantizes"],
  ["quantfork.qcast", "quantizes"],
  ["quant.qcast", "quantizes"],
  ["stablehlo.uniform_quantize", "quantizes"],
  ["tfl.dequantize", "dequantizes"],
  ["quantfork.dcast", "dequantizes"],
  ["quant.dcast", "dequantizes"],
  ["stablehlo.uniform_dequantize", "dequantizes"],
  ["quantfork.stats", "observes"],
  ["tfl.densify", "unpacks"],
]);

const WITH_FIXED_RANGE = [
  ...[
    "softmax",
    "log_softmax",
    "logistic",
    "tanh",
    "l2_normalization",
    "sin",
    "cos",
    "relu6",
    "relu_0_to_1",
    "relu_n1_to_1",
  ],
  ...["lstm", "basic_lstm", "unidirectional_sequence_lstm", "bidirectional_sequence_lstm"],
].map((name) => `tfl.${name}`);

export function quantizationRole(name: string): QuantizationRole | undefined {
  return ROLES.get(name);
}

/** The range of its result is bounded, whatever that of its input. */
export function hasFixedRange(name: string): boolean {
  return WITH_FIXED_RANGE.includes(name);
}

/** Of an op that `observes`. */
export function observedRange(attribute: (name: string) => Attribute | undefined): readonly number[] | undefined {
  const range = numbersOf(attribute("layerStats"));
  return range && [range[0], range.at(-1)!];
}
