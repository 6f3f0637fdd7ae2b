// What the converter's own errors say about an op.
import type { Type } from "../../../core/types";
import { reasonFor, type Reason } from "./support";

export interface ConverterError {
  readonly op: string;
  readonly message: string;
  /** Such as `ERROR_NEEDS_FLEX_OPS`. */
  readonly code: string;
  /** The pass or step that failed. */
  readonly step: string;
}

export interface Explained extends Reason {
  /** Whether Select TF ops would take it. Null if the converter didn't say. */
  readonly selectOps: boolean | null;
}

const TAKEN_BY_SELECT_OPS: Readonly<Record<string, boolean>> = {
  ERROR_NEEDS_FLEX_OPS: true,
  ERROR_NEEDS_CUSTOM_OPS: false,
  ERROR_UNSUPPORTED_CONTROL_FLOW_V1: false,
};
const SIGNATURE = /^see current operation: [^]* : (\(.*\) -> .*)$/m;
const EQUATION = /\bequation = "([^"]*)"/;
const KEEP_LISTS = "Fix the sizes, or keep the list with converter._experimental_lower_tensor_list_ops = False.";

export function explain(error: ConverterError, parseType: (text: string) => Type | undefined): Explained {
  const { op, message, code, step } = error;
  const said = message.split("\n", 1)[0].replace(`'${op}' op `, "").replace(/\.$/, "");
  if (step.includes("TensorList")) {
    const why = `TFLite can't lower a tensor list with a dynamic shape (${said}). ${KEEP_LISTS}`;
    return { cause: "dynamic-shape", why, selectOps: true };
  }
  const selectOps = TAKEN_BY_SELECT_OPS[code] ?? null;
  if (!code.startsWith("ERROR_NEEDS_")) return { cause: "other", why: `The converter says: ${said}.`, selectOps };
  const type = parseType(SIGNATURE.exec(message)?.[1] ?? "");
  const { inputs = [], results = [] } = type?.kind === "function" ? type : {};
  return { ...reasonFor(op, { inputs, results, equation: EQUATION.exec(message)?.[1] }), selectOps };
}
