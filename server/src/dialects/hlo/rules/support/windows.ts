// The attributes of sliding windows, for convolutions and pooling.
import type { Finding, OpView } from "../../../../core/op";
import { counted } from "../../../../text/wording";
import type { Slide } from "../../../families/windows";
import { firstFinding } from "../../../findings";
import { badAttribute, briefShape } from "../../../kit/needs";
import { denseShapeOf } from "./attributes";
import { listOf, needNoneBelow, type List } from "./lists";

/** A list that is empty changes nothing. */
export interface Window {
  /** The strides, then the dilations of the input and of the window, if the op has those. */
  readonly steps: readonly List[];
  /** A low and a high amount for each dimension. */
  readonly padding: List;
}

export function windowOf(op: OpView, stepNames: readonly string[], padding: List | undefined): Window | undefined {
  const steps = stepNames.map((name) => listOf(op, name));
  return padding && steps.every((list) => list !== undefined) ? { steps, padding } : undefined;
}

export function slideOf({ steps, padding: { values } }: Window, axis: number): Slide {
  const [stride = 1, inputDilation, dilation] = steps.map((list) => list.values.at(axis));
  return { stride, padding: [values[2 * axis] ?? 0, values[2 * axis + 1] ?? 0], inputDilation, dilation };
}

export function needPairs(op: OpView, name: string): Finding | undefined {
  const shape = denseShapeOf(op.attribute(name));
  if (!shape || (shape.length === 2 && shape[1] === 2)) return undefined;
  return badAttribute(op, name, `of the shape ${briefShape(shape)}`, "have the shape [N, 2]");
}

export function needOnePerWindowAxis(list: List, rank: number, noun: "value" | "pair" = "value"): Finding | undefined {
  const count = list.values.length / (noun === "pair" ? 2 : 1);
  if (count === 0 || count === rank) return undefined;
  return list.unfit(`have ${counted(rank, noun)}, one for each dimension of the window`);
}

export function needWindow({ steps, padding }: Window, rank: number): Finding | undefined {
  return (
    firstFinding(steps, (list) => needOnePerWindowAxis(list, rank) ?? needNoneBelow(list, 1)) ??
    needOnePerWindowAxis(padding, rank, "pair")
  );
}
