// The shardings that a text gives its values, and what they leave to one device.
import type { SectionAnalysis } from "../analysis/section-analysis";
import { definedIn, SyntaxView } from "../analysis/syntax-view";
import { DYNAMIC, shapedType, type Type } from "../core/types";
import { briefSharding, reshards, shardingOf, waysByDimension } from "../dialects/facts/sharding/shardy";
import type { ShardySharding } from "../dialects/facts/sharding/shardy";
import type { Op } from "../syntax/tree";
import { isOp, type Value } from "./shapes/passages";

/** On a function's argument, in an op's `sdy.sharding`, or in one of Shardy's own ops. */
export function writtenSharding({ source, index }: Value, analysis: SectionAnalysis): ShardySharding | undefined {
  const place = isOp(source) ? { op: source, slot: { kind: "result", index } as const } : definedIn(source, 0);
  return place && shardingOf(new SyntaxView(place.op, analysis), place.slot);
}

/** Short enough for an inlay hint, as `[data, _, model]` is. Absent when the text gives the value no sharding. */
export function shardingHint(value: Value, analysis: SectionAnalysis): string | undefined {
  const sharding = writtenSharding(value, analysis);
  return sharding && briefSharding(sharding);
}

/** Whether it is a reshard, a constraint or a collective that changes which data each device holds. */
export function isResharding(op: Op, analysis: SectionAnalysis): boolean {
  return op.isUnderstood && reshards(new SyntaxView(op, analysis));
}

/** One part of a tensor whose dimensions are cut so many ways. XLA pads a dimension that doesn't divide evenly. */
export function partOf(type: Type | undefined, ways: readonly number[]): Type | undefined {
  if (!type || !("shape" in type) || type.shape?.length !== ways.length || ways.includes(0)) return undefined;
  const shape = type.shape.map((size, axis) => (size === DYNAMIC ? size : Math.ceil(size / ways[axis])));
  return shapedType(type.kind, shape, type.element, []);
}

/** What one device holds of a value of this type. With no sharding, that is all of it. */
export function typeOnDevice(value: Value, type: Type, analysis: SectionAnalysis): Type {
  const sharding = writtenSharding(value, analysis);
  return (sharding && partOf(type, waysByDimension(sharding))) ?? type;
}
