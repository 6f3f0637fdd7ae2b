// Where an op is documented. A generated page's anchor is the op's name and its C++ class, as in `cf.br (cf::BranchOp)`.
import { dialectOf } from "../../core/dialect";
import type { OpDefinition } from "../../core/op";
import { listingOf } from "../catalog";

const TENSORFLOW = "https://www.tensorflow.org/mlir/";
const STABLEHLO = "https://openxla.org/stablehlo/";
const SHARDY = "https://openxla.org/shardy/sdy_dialect";
const LLVM = "https://mlir.llvm.org/docs/Dialects/";

const PAGES = new Map([
  ["tf", `${TENSORFLOW}tf_ops`],
  ["tfl", `${TENSORFLOW}tfl_ops`],
  ["mhlo", `${TENSORFLOW}hlo_ops`],
  ["chlo", `${STABLEHLO}generated/chlo`],
  ["arith", `${LLVM}ArithOps/`],
  ["cf", `${LLVM}ControlFlowDialect/`],
  ["func", `${LLVM}Func/`],
  ["ml_program", `${LLVM}MLProgramOps/`],
  ["quant", `${LLVM}QuantDialect/`],
  ["scf", `${LLVM}SCFDialect/`],
  ["shape", `${LLVM}ShapeDialect/`],
  ["tensor", `${LLVM}TensorOps/`],
]);

/** The classes that are not named after their ops, without `Op`. */
const CLASSES: Readonly<Record<string, string>> = {
  "cf.br": "Branch",
  "cf.cond_br": "CondBranch",
  "chlo.broadcast_divide": "BroadcastDiv",
  "chlo.broadcast_maximum": "BroadcastMax",
  "chlo.broadcast_minimum": "BroadcastMin",
  "chlo.broadcast_multiply": "BroadcastMul",
  "chlo.broadcast_power": "BroadcastPow",
  "chlo.broadcast_remainder": "BroadcastRem",
  "chlo.broadcast_subtract": "BroadcastSub",
  "mhlo.count_leading_zeros": "Clz",
  "mhlo.divide": "Div",
  "mhlo.exponential": "Exp",
  "mhlo.exponential_minus_one": "Expm1",
  "mhlo.log_plus_one": "Log1p",
  "mhlo.maximum": "Max",
  "mhlo.minimum": "Min",
  "mhlo.multiply": "Mul",
  "mhlo.negate": "Neg",
  "mhlo.popcnt": "PopulationCount",
  "mhlo.power": "Pow",
  "mhlo.remainder": "Rem",
  "mhlo.round_nearest_afz": "Round",
  "quant.dcast": "DequantizeCast",
  "quant.qcast": "QuantizeCast",
  "quant.scast": "StorageCast",
  "scf.forall.in_parallel": "InParallel",
  "shape.with_shape": "With",
  "tfl.pseudo_const": "Const",
  "tfl.pseudo_qconst": "QConst",
  "tfl.pseudo_sparse_const": "SparseConst",
  "tfl.pseudo_sparse_qconst": "SparseQConst",
  "tfl.relu_n1_to_1": "Relu1",
};

const OUTSIDE_THE_SPECIFICATION = [
  ...["broadcast", "create_token", "cross-replica-sum", "dot", "einsum", "real_dynamic_slice", "return"],
  ...["set_dimension_size", "torch_index_select", "unary_einsum"],
];

/** TensorFlow defines these apart from the ops that its page is made from: for TFRT, and for its quantizer. */
const OUTSIDE_THE_TF_PAGE =
  /^tf\.(_Tfrt|Ifrt|(PwStreamResults|CalibrationStatisticsSaver|CustomAggregator|DumpTensor|UniformQuantizedDotGeneral)$)/;

function classOf(dialect: string, shortName: string): string {
  if (dialect === "tf") return shortName.replace(/Op$/, "");
  return CLASSES[`${dialect}.${shortName}`] ?? shortName.replace(/[_.-]/g, "");
}

/** Absent for an op that has no page. */
export function documentationUrl(definition: OpDefinition): string | undefined {
  const opName = definition.name;
  if (opName === "builtin.module") return `${LLVM}Builtin/#builtinmodule-moduleop`;
  const [, shardyOp] = /^sdy\.(\w+)$/.exec(opName) ?? [];
  if (shardyOp) return `${SHARDY}#sdy${shardyOp}_sdy${shardyOp.replaceAll("_", "")}op`;
  const entry = listingOf(definition)?.entry;
  if (!entry || entry.isUnregistered || OUTSIDE_THE_TF_PAGE.test(opName)) return undefined;
  const dialect = dialectOf(opName);
  const shortName = opName.slice(dialect.length + 1);
  if (dialect === "stablehlo")
    return OUTSIDE_THE_SPECIFICATION.includes(shortName) ? undefined : `${STABLEHLO}spec#${shortName}`;
  const page = PAGES.get(dialect);
  const space = page?.startsWith(LLVM) ? "-" : "_";
  const anchor = `${opName.replaceAll(".", "")}${space}${dialect}${classOf(dialect, shortName)}op`;
  return page && `${page}#${anchor.toLowerCase()}`;
}
