import { stringValue } from "../../core/attributes";
import type { Finding, OpView } from "../../core/op";
import { symbolText } from "../../core/strings";
import type { FunctionType } from "../../core/types";
import { shortened } from "../../text/wording";
import { compareTypeLists, type TypeListComparison } from "../findings";

export const FUNCTION = "func.func";
export const FUNCTION_RETURN = "func.return";

/** Of any op that is like a function, if its header is whole. */
export function functionTypeOf(op: OpView | undefined): FunctionType | undefined {
  const attribute = op?.isUnderstood ? op.attribute("function_type") : undefined;
  return attribute?.kind === "type" && attribute.type.kind === "function" ? attribute.type : undefined;
}

/** Absent unless the op is a `func.func` whose header is whole. */
export function signatureOf(op: OpView | undefined): FunctionType | undefined {
  return op?.name === FUNCTION ? functionTypeOf(op) : undefined;
}

/** `@name`, for a message. */
export function symbolOf(op: OpView): string {
  return shortened(symbolText([stringValue(op.attribute("sym_name")) ?? ""]));
}

/** Requires an op's operands and results to be those of the function that it calls, which `name` stands for. */
export function compareCall(
  op: OpView,
  name: string,
  { inputs, results }: FunctionType,
  call: Pick<TypeListComparison, "owner" | "related">,
): Finding | undefined {
  return (
    compareTypeLists({
      ...call,
      found: op.operandTypes,
      expected: inputs,
      noun: "operand",
      authority: `${name} takes`,
    }) ??
    compareTypeLists({
      ...call,
      found: op.resultTypes,
      expected: results,
      noun: "result",
      authority: `${name} returns`,
    })
  );
}
