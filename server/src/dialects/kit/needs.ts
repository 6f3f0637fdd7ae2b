// Demands that many rules make. Each is met by whatever is unknown.
import { integerValue } from "../../core/attributes";
import type { Finding, OpView } from "../../core/op";
import { DYNAMIC, surelyDiffer, type Type } from "../../core/types";
import { counted, shortened } from "../../text/wording";
import { arrayElements, booleanValue } from "../constants";
import { fault, shown } from "../findings";
import { shapesAgree, shownShape, sizesAgree, type Shape } from "../shapes";
import { areCastCompatible } from "../tf-type/compatibility";
import type { Value } from "./value";

/** "The operand 'perm' of tf.Transpose". */
export function subject(value: Value): string {
  const { label, op } = value;
  const named = label.includes("#") ? label[0].toUpperCase() + label.slice(1) : `The ${label}`;
  return `${named} of ${op.name}`;
}

export function attributeSubject(op: OpView, name: string): string {
  return `The attribute '${name}' of ${op.name}`;
}

/** "its operand 'x' is tensor<2xf32>". */
export function described(value: Value): string {
  return `its ${value.label} is ${shown(value.type)}`;
}

export function briefShape(shape: Shape): string {
  return shortened(shownShape(shape));
}

export function briefList(integers: readonly number[]): string {
  return shortened(`[${integers.join(", ")}]`);
}

/** `demand` follows "must", and `reason` follows "because". */
export function unfit(value: Value, demand: string, reason?: string): Finding {
  const because = reason ? `, because ${reason}` : "";
  return fault("shape-mismatch", `${subject(value)} is ${shown(value.type)}, but must ${demand}${because}.`);
}

export function badType(value: Value, demand: string, reason?: string): Finding {
  return { ...unfit(value, demand, reason), code: "type-mismatch" };
}

export function badAttribute(op: OpView, name: string, found: string | number, demand: string): Finding {
  return fault("invalid-attribute", `${attributeSubject(op, name)} is ${found}, but must ${demand}.`);
}

export function badConstant(value: Value, found: string | number, demand: string): Finding {
  return fault("invalid-op", `${subject(value)} is the constant ${found}, but must ${demand}.`);
}

export function needRank(value: Value, rank: number, reason?: string): Finding | undefined {
  return (value.rank ?? rank) === rank ? undefined : unfit(value, rank ? `have rank ${rank}` : "be a scalar", reason);
}

export function needRankAtLeast(value: Value, least: number, reason?: string): Finding | undefined {
  return (value.rank ?? least) >= least ? undefined : unfit(value, `have rank ${least} or more`, reason);
}

export function needScalarOrVector(value: Value): Finding | undefined {
  return (value.rank ?? 0) <= 1 ? undefined : unfit(value, "be a scalar or have rank 1");
}

export function needSameRank(value: Value, model: Value): Finding | undefined {
  if (model.rank === undefined || (value.rank ?? model.rank) === model.rank) return undefined;
  return needRank(value, model.rank, described(model));
}

/** `reason` is put into words only when it is needed. */
export function needShape(value: Value, expected: Shape | undefined, reason?: () => string): Finding | undefined {
  if (shapesAgree(value.shape, expected)) return undefined;
  return unfit(value, expected!.length ? `have the shape ${briefShape(expected!)}` : "be a scalar", reason?.());
}

export function needType(value: Value, expected: Type, reason?: string): Finding | undefined {
  return surelyDiffer(value.type, expected) ? badType(value, `be ${shown(expected)}`, reason) : undefined;
}

export function needElementsOf(value: Value, model: Value): Finding | undefined {
  if (areCastCompatible(value.element, model.element)) return undefined;
  return badType(value, `have ${shown(model.element)} elements`, described(model));
}

/** A vector with an element for each dimension of `model`. */
export function needOnePerDimension(value: Value, model: Value): Finding | undefined {
  if (value.rank !== 1) return needRank(value, 1);
  if (sizesAgree(value.shape![0], model.rank ?? DYNAMIC)) return undefined;
  return unfit(value, `have ${counted(model.rank!, "element")}`, described(model));
}

/** The shape of `whole` starts with that of `prefix`. */
export function needPrefix(whole: Value, prefix: Value): Finding | undefined {
  if (!prefix.shape || shapesAgree(whole.shape?.slice(0, prefix.rank), prefix.shape)) return undefined;
  return unfit(whole, `have a shape that starts with ${briefShape(prefix.shape)}`, described(prefix));
}

export function needAtLeast(value: Value, integers: number[] | undefined, least: number): Finding | undefined {
  if (!integers?.some((integer) => integer < least)) return undefined;
  return badConstant(value, shownConstant(value, integers), `hold nothing below ${least}`);
}

export function needCount(
  op: OpView,
  noun: "operand" | "result",
  expected: number,
  reason: string,
): Finding | undefined {
  const found = (noun === "operand" ? op.operandTypes : op.resultTypes).length;
  if (found === expected) return undefined;
  return fault(`${noun}-count`, `${op.name} has ${counted(found, noun)}, but needs ${expected}, because ${reason}.`);
}

export function needOperands(op: OpView, least: number): Finding | undefined {
  const { length } = op.operandTypes;
  if (length >= least) return undefined;
  return fault("operand-count", `${op.name} needs at least ${counted(least, "operand")}, but has ${length}.`);
}

/** An op that only rearranges elements keeps their number. */
export function needSameCount(value: Value, model: Value): Finding | undefined {
  const [found, expected] = [value.count, model.count];
  if (found === undefined || expected === undefined || found === expected) return undefined;
  if (!Number.isSafeInteger(Math.min(found, expected))) return undefined;
  return unfit(value, `have ${counted(expected, "element")}, not ${found}`, described(model));
}

function shownConstant(value: Value, integers: readonly number[]): string {
  return value.rank === 0 ? integers.join() : briefList(integers);
}

/** What an axis must be, if one of `axes` is outside a tensor of this rank. Axes may count from the end. */
function axisDemand(axes: readonly number[], rank: number | undefined, within: Value): string | undefined {
  if (rank === undefined || axes.every((axis) => axis >= -rank && axis < rank)) return undefined;
  const range = rank === 0 ? "name no axis" : `be in the range ${-rank} to ${rank - 1}`;
  return `${range}, because ${described(within)}`;
}

export function needConstantAxes(value: Value, axes: number[] | undefined, within: Value): Finding | undefined {
  const demand = axes && axisDemand(axes, within.rank, within);
  return demand ? badConstant(value, shownConstant(value, axes), demand) : undefined;
}

/** `added` is the number of dimensions that the op adds to those of `within`. */
export function needAxesAttribute(
  name: string,
  axes: number | number[],
  within: Value,
  added: number = 0,
): Finding | undefined {
  const demand = axisDemand([axes].flat(), within.rank === undefined ? undefined : within.rank + added, within);
  return demand ? badAttribute(within.op, name, Array.isArray(axes) ? briefList(axes) : axes, demand) : undefined;
}

export function integerOr(op: OpView, name: string, fallback: number): number {
  return integerValue(op.attribute(name)) ?? fallback;
}

export function isSet(op: OpView, name: string, byDefault: boolean = false): boolean {
  return booleanValue(op.attribute(name)) ?? byDefault;
}

/** Absent unless the attribute is an array. */
export function lengthOf(op: OpView, name: string): number | undefined {
  return arrayElements(op.attribute(name))?.length;
}

/** A size computed from another, which may be unknown. */
export function mapSize(size: number, change: (size: number) => number): number {
  const changed = size === DYNAMIC ? DYNAMIC : change(size);
  return Number.isSafeInteger(changed) ? changed : DYNAMIC;
}
