// Until 2022 MLIR had a `std` dialect, whose ops were written with no prefix, and `func` was a builtin op.
import type { ResolvedOpName } from "../core/dialect";
import type { OpDefinition } from "../core/op";
import { moduleOp } from "./builtin";
import { FUNC_OPS, functionOp } from "./func";

export const STANDARD = "std";

/** The ops that kept their syntax, by today's dialect. `old:new` marks one that was renamed too. */
const MOVED: Readonly<Record<string, string>> = {
  arith: `constant addi addf subi subf muli mulf divf remf negf cmpi cmpf select index_cast sitofp uitofp fptosi fptoui
    trunci bitcast maxsi minsi maxui minui and:andi or:ori xor:xori fpext:extf fptrunc:truncf sexti:extsi zexti:extui
    divi_signed:divsi divi_unsigned:divui remi_signed:remsi remi_unsigned:remui shift_left:shli shift_right_signed:shrsi
    shift_right_unsigned:shrui floordivi_signed:floordivsi ceildivi_signed:ceildivsi maxf:maximumf minf:minimumf`,
  math: "absf copysign exp log sqrt rsqrt tanh cos sin ceilf:ceil floorf:floor fmaf:fma",
  cf: "br cond_br switch assert",
  memref: "alloc alloca dealloc load store view subview generic_atomic_rmw atomic_yield memref_cast:cast",
  tensor: "extract_element:extract tensor_cast:cast subtensor:extract_slice subtensor_insert:insert_slice",
  func: "return call call_indirect",
};

/** These have another syntax today, or several heirs. */
const CHANGED = "dim rank splat atomic_rmw tensor_from_elements tensor_load tensor_store tensor_to_memref".split(" ");

const HEIRS = new Map<string, string | undefined>([
  ...CHANGED.map((name) => [name, undefined] as const),
  ...Object.entries(MOVED).flatMap(([dialect, entries]) =>
    entries.split(/\s+/).map((entry) => [entry.split(":")[0], `${dialect}.${entry.split(":").at(-1)}`] as const),
  ),
]);

/** What pipelines were nested on in those days, with today's names. */
export const OLD_ANCHORS: ReadonlyMap<string, string> = new Map([
  ["func", functionOp.name],
  ["builtin.func", functionOp.name],
  ["module", moduleOp.name],
]);

const oldFunctionOp: OpDefinition = { ...functionOp, defaultDialect: STANDARD };

export function isStandardOp(name: string): boolean {
  return name === "func" || HEIRS.has(name);
}

/** What an op's name meant in the old days, if it was one. */
export function resolveOldName(written: string, nextToken: string): ResolvedOpName | undefined {
  if (written === "func" || written === "builtin.func") {
    const { name } = functionOp;
    return { name, definition: oldFunctionOp, oldSpelling: { old: written, current: name }, currentName: name };
  }
  const bare = written.replace(/^std\./, "");
  if (!HEIRS.has(bare)) return undefined;
  const currentName = bare === "constant" && nextToken[0] === "@" ? "func.constant" : HEIRS.get(bare);
  const definition = FUNC_OPS.find(({ name }) => name === currentName);
  if (definition && bare === written) return { name: definition.name, definition };
  const oldSpelling = { old: written, current: currentName ?? "an op that is now in another dialect" };
  return { name: definition?.name ?? `${STANDARD}.${bare}`, definition, oldSpelling, currentName };
}
