// Ops that compute.
import type { Refinements } from "../../assemble";
import { ELEMENTWISE } from "./elementwise";
import { LAYERS } from "./layers";
import { RECURRENT } from "./recurrent";
import { REDUCTIONS } from "./reductions";
import { WINDOWS } from "./windows";

export const MATH: readonly Refinements[] = [ELEMENTWISE, LAYERS, RECURRENT, REDUCTIONS, WINDOWS];
