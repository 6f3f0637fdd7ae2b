import type { OpSignature } from "../../core/op-signature";
import { catalogOp } from "../catalog";

/** Absent for an op that the catalog lacks. */
export function opSignature(opName: string): OpSignature | undefined {
  return catalogOp(opName)?.describe?.();
}
