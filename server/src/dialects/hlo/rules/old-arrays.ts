import type { Finding, OpView } from "../../../core/op";
import { rule, type Refinements } from "../../assemble";
import { firstFinding } from "../../findings";
import { badAttribute } from "../../kit/needs";
import { denseShapeOf } from "./support/attributes";

/** Attributes that StableHLO changed from `dense<…> : tensor<Nxi64>` to `array<i64: …>`. */
export const NOW_ARRAYS: Readonly<Record<string, string[]>> = {
  broadcast: ["broadcast_sizes"],
  broadcast_in_dim: ["broadcast_dimensions"],
  convolution: ["window_strides", "lhs_dilation", "rhs_dilation", "window_reversal"],
  dynamic_broadcast_in_dim: ["broadcast_dimensions", "known_expanding_dimensions", "known_nonexpanding_dimensions"],
  dynamic_conv: ["window_strides", "lhs_dilation", "rhs_dilation", "window_reversal"],
  dynamic_slice: ["slice_sizes"],
  fft: ["fft_length"],
  gather: ["slice_sizes"],
  map: ["dimensions"],
  pad: ["edge_padding_low", "edge_padding_high", "interior_padding"],
  reduce: ["dimensions"],
  reduce_window: ["window_dimensions", "window_strides", "base_dilations", "window_dilations"],
  reverse: ["dimensions"],
  select_and_scatter: ["window_dimensions", "window_strides"],
  slice: ["start_indices", "limit_indices", "strides"],
  transpose: ["permutation"],
};

function noteOldArrays(op: OpView, attributes: string[]): Finding | undefined {
  const old = attributes.find((name) => op.attribute(name)?.kind === "dense");
  if (old === undefined) return undefined;
  const message = `${old} = dense<…> is an old spelling. Today's StableHLO writes ${old} = array<…>.`;
  return { code: "old-spelling", severity: "hint", message };
}

function needFlat(op: OpView, name: string): Finding | undefined {
  const rank = denseShapeOf(op.attribute(name))?.length ?? 1;
  return rank === 1 ? undefined : badAttribute(op, name, `of rank ${rank}`, "have rank 1");
}

/** These ops flatten a `dense<…>` of any rank. */
const FLATTENING = ["broadcast_in_dim", "convolution", "dynamic_broadcast_in_dim", "dynamic_conv"];

export const FLAT_LIST_RULES: Refinements = Object.fromEntries(
  Object.entries(NOW_ARRAYS)
    .filter(([name]) => !FLATTENING.includes(name))
    .map(([name, lists]) => [name, rule((op) => firstFinding(lists, (list) => needFlat(op, list)))]),
);

export const OLD_ARRAY_HINTS: Refinements = Object.fromEntries(
  Object.entries(NOW_ARRAYS).map(([name, attributes]) => [name, rule((op) => noteOldArrays(op, attributes))]),
);
