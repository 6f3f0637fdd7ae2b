// Ops that compute.
import type { Refinements } from "../../assemble";
import { BROADCASTING } from "./broadcasting";
import { COLLECTIVES } from "./collectives";
import { CONVOLUTION } from "./convolution";
import { ELEMENTWISE } from "./elementwise";
import { GENERAL_PRODUCTS } from "./general-products";
import { LAYERS } from "./layers";
import { LINEAR_ALGEBRA } from "./linear-algebra";
import { MATRICES } from "./matrices";
import { OPTIMIZER_UPDATES } from "./optimizers";
import { POOLING } from "./pooling";
import { QUANTIZATION } from "./quantization";
import { RECURRENT } from "./recurrent";
import { REDUCTIONS } from "./reductions";
import { SIGNALS } from "./signals";

export const MATH: readonly Refinements[] = [
  BROADCASTING,
  COLLECTIVES,
  CONVOLUTION,
  ELEMENTWISE,
  GENERAL_PRODUCTS,
  LAYERS,
  LINEAR_ALGEBRA,
  MATRICES,
  OPTIMIZER_UPDATES,
  POOLING,
  QUANTIZATION,
  RECURRENT,
  REDUCTIONS,
  SIGNALS,
];
