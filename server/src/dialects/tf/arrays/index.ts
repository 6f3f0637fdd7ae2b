// Ops that make, move and select the elements of tensors.
import type { Refinements } from "../../assemble";
import { BLOCKS } from "./blocks";
import { CONSTANT } from "./constant";
import { DIAGONALS } from "./diagonals";
import { HANDLES } from "./handles";
import { IDENTITIES } from "./identities";
import { INDEXING } from "./indexing";
import { JOINING } from "./joining";
import { RANDOM } from "./random";
import { RESHAPING } from "./reshaping";
import { SHAPE_OPS } from "./shape-ops";
import { SLICING } from "./slicing";
import { SPLITTING } from "./splitting";
import { XLA_ARRAYS } from "./xla";

export const ARRAYS: readonly Refinements[] = [
  BLOCKS,
  CONSTANT,
  DIAGONALS,
  HANDLES,
  IDENTITIES,
  INDEXING,
  JOINING,
  RANDOM,
  RESHAPING,
  SHAPE_OPS,
  SLICING,
  SPLITTING,
  XLA_ARRAYS,
];
