// Warnings that read further than the dialects' rules do, so that the verdicts stay right for any rule to come.
import type { OpView } from "../../server/src/core/op";
import { dialects } from "../support/dialects";

const isOdd = (op: OpView | undefined) => op?.name === "probe.odd";
const lacksSymbol = (op: OpView | undefined) => op?.name === "probe.caller" && !op.lookUpSymbol(["first"]);

const WARNS = {
  "probe.fifth": (op: OpView) => isOdd(op.operandTypes.map((_, operand) => op.definingOp(operand))[4]),
  "probe.deep": (op: OpView) => op.definingOp(0)?.name === "probe.middle" && isOdd(op.definingOp(0).definingOp(0)),
  "probe.caller": lacksSymbol,
  "probe.aside": (op: OpView) => lacksSymbol(op.definingOp(0)),
};

function check(op: OpView) {
  const warning = { code: "invalid-op", severity: "warning", message: `${op.name} has found something.` };
  return WARNS[op.name]?.(op) ? [warning] : dialects.lints.check(op);
}

/** For texts that are not edited, since an edit checks only what is near it. */
export const withProbes = Object.create(dialects, { lints: { value: { ...dialects.lints, check } } });
