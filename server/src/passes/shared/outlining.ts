// Turning an op's region into a function.
import { stringAttribute } from "../../core/attributes";
import { functionType, type Type } from "../../core/types";
import { FUNCTION, FUNCTION_RETURN } from "../../dialects/func/signature";
import { holderOf, PassFailure, type Operation, type Value } from "../../ir/ir";
import { typeOf, type Rewriter } from "../../ir/rewriter";

/** The ops in an op's regions, inner ones first. */
function opsInside(op: Operation): Operation[] {
  return op.postorder().slice(0, -1);
}

/** The values from outside an op that its regions use, in the order that MLIR finds them: inner ops first. */
export function valuesUsedFromAbove(op: Operation): Value[] {
  const used = new Set<Value>();
  for (const inner of opsInside(op)) {
    for (const operand of inner.operands) if (!op.contains(holderOf(operand))) used.add(operand);
  }
  return [...used];
}

/** Takes time for the ops inside `op`, however many others use the same values. */
export function replaceUsesInside(op: Operation, replacements: ReadonlyMap<Value, Value>, rewriter: Rewriter): void {
  for (const inner of opsInside(op)) {
    inner.operands.forEach((operand, index) => {
      const replacement = replacements.get(operand);
      if (replacement) rewriter.setOperand(inner, index, replacement);
    });
  }
}

export interface FunctionHeader {
  /** It goes at the end of this module. */
  readonly module: Operation;
  readonly name: string;
  readonly visibility: "private" | "nested";
  readonly resultTypes: readonly Type[];
}

export interface Outlined {
  readonly func: Operation;
  /** What to call it with. */
  readonly inputs: Value[];
}

/** Moves an op's body into a new function. The op is left with an empty block. */
export function outlineBody(op: Operation, header: FunctionHeader, rewriter: Rewriter): Outlined {
  if (op.body.arguments.some((argument) => argument.users.size > 0))
    throw new PassFailure(`This ${op.name} can't be outlined, because it uses an argument of its own block.`, op);
  const inputs = valuesUsedFromAbove(op);
  const attributes = [
    ["function_type", { kind: "type", type: functionType(inputs.map(typeOf), header.resultTypes) }],
    ["sym_name", stringAttribute(header.name)],
    ["sym_visibility", stringAttribute(header.visibility)],
  ] as const;
  const func = rewriter.create({ name: FUNCTION, attributes, regionCount: 1, from: op }, header.module.body);

  const terminator = op.body.last!;
  for (const inner of op.body.ops) if (inner !== terminator) rewriter.move(inner, func.body);
  rewriter.create({ name: FUNCTION_RETURN, operands: terminator.operands, from: terminator }, func.body);
  rewriter.erase(terminator);
  replaceUsesInside(func, new Map(inputs.map((input) => [input, rewriter.addArgument(func.body, input)])), rewriter);
  return { func, inputs };
}
