// Ops that make, move and select the elements of tensors.
import type { Refinements } from "../../assemble";
import { BLOCKS } from "./blocks";
import { CONSTANT } from "./constant";
import { HANDLES } from "./handles";
import { INDEXING } from "./indexing";
import { JOINING } from "./joining";
import { RESHAPING } from "./reshaping";
import { SHAPE_OPS } from "./shape-ops";
import { SLICING } from "./slicing";
import { SPLITTING } from "./splitting";

export const ARRAYS: readonly Refinements[] = [
  BLOCKS,
  CONSTANT,
  HANDLES,
  INDEXING,
  JOINING,
  RESHAPING,
  SHAPE_OPS,
  SLICING,
  SPLITTING,
];
