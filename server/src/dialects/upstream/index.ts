// LLVM's dialects that appear among TensorFlow's. What TensorFlow's MLIR or a later one accepts is no error.
import type { DialectSource } from "../assemble";
import { arith } from "./arith";
import { cf } from "./cf";
import { mlProgram } from "./ml-program";
import { scf } from "./scf";
import { shape } from "./shape";
import { tensor } from "./tensor";

export const UPSTREAM_DIALECTS: DialectSource[] = [arith, cf, scf, shape, tensor, mlProgram];
