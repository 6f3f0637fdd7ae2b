import type { Finding, OpView } from "../../core/op-view";
import { needInferred } from "../kit/rules";

/** For an op that its verifier accepts. It would fail later, when shapes are inferred or when it runs. */
export function checkShapes(op: OpView): Finding | undefined {
  const finding = needInferred(op);
  return finding && { ...finding, code: "shape-conflict", severity: "warning" };
}
