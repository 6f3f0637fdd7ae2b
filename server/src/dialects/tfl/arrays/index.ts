// Ops that make, move and select the elements of tensors.
import type { Refinements } from "../../assemble";
import { JOINING } from "./joining";
import { MAKING } from "./making";
import { RESHAPING } from "./reshaping";
import { SLICING } from "./slicing";

export const ARRAYS: readonly Refinements[] = [JOINING, MAKING, RESHAPING, SLICING];
