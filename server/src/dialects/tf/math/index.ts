// Ops that compute.
import type { Refinements } from "../../assemble";
import { BROADCASTING } from "./broadcasting";
import { CONVOLUTION } from "./convolution";
import { ELEMENTWISE } from "./elementwise";
import { LAYERS } from "./layers";
import { MATRICES } from "./matrices";
import { QUANTIZATION } from "./quantization";
import { REDUCTIONS } from "./reductions";

export const MATH: readonly Refinements[] = [
  BROADCASTING,
  CONVOLUTION,
  ELEMENTWISE,
  LAYERS,
  MATRICES,
  QUANTIZATION,
  REDUCTIONS,
];
