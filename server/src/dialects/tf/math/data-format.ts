import { stringValue } from "../../../core/attributes";
import type { OpView } from "../../../core/op-view";

/** True for NCHW and NCDHW. The default puts channels last. */
export function hasChannelsFirst(op: OpView): boolean {
  return stringValue(op.attribute("data_format"))?.startsWith("NC") ?? false;
}

export function channelAxis(op: OpView, rank: number): number {
  return hasChannelsFirst(op) ? 1 : rank - 1;
}
