// What an op asks of a region of one block: its arguments, its terminator and what that hands on.
import type { Finding, OpView } from "../core/op";
import type { Type } from "../core/types";
import { compareTypeLists } from "./findings";

/** A region of one block, as its op's rules see it. */
export interface RegionContract {
  readonly index: number;
  /** Such as "body" or "else region". */
  readonly role: string;
  readonly terminator: string;
}

export function regionName(op: OpView, { role }: RegionContract): string {
  return `the ${role} of ${op.name}`;
}

export function argumentsOf(op: OpView, region: number): readonly Type[] {
  return op.regions[region].blocks[0]?.argumentTypes ?? [];
}

/** The region has a block, which ends as it must. An op of unknown syntax gets the benefit of the doubt. */
export function needTerminator(op: OpView, region: RegionContract): Finding | undefined {
  const last = op.regions[region.index].blocks[0]?.lastOp;
  if (last && (last.name === region.terminator || !last.isUnderstood)) return undefined;
  return {
    code: "structure",
    message: `Expected ${region.terminator} at the end of ${regionName(op, region)}, but found ${last?.name ?? "no op"}.`,
    related: last && { op: last, message: "The last op" },
  };
}

/** `authority` is who expects, with the verb, such as "the loop carries". */
export function needArguments(
  op: OpView,
  region: RegionContract,
  expected: readonly Type[],
  authority: string,
): Finding | undefined {
  const found = argumentsOf(op, region.index);
  return compareTypeLists({ found, expected, noun: "argument", owner: regionName(op, region), authority });
}

/** The region ends as it must, and hands on these types. `valuesOf` picks those of the terminator's operands. */
export function needYield(
  op: OpView,
  region: RegionContract,
  expected: readonly Type[],
  authority: string,
  valuesOf: (terminator: OpView) => readonly Type[] | undefined = (terminator) => terminator.operandTypes,
): Finding | undefined {
  const misplaced = needTerminator(op, region);
  const last = op.regions[region.index].blocks[0]?.lastOp;
  const found = !misplaced && last?.isUnderstood ? valuesOf(last) : undefined;
  if (!found) return misplaced;
  const owner = `the ${region.terminator} in ${regionName(op, region)}`;
  const related = { op: last!, message: `The ${region.terminator}` };
  return compareTypeLists({ found, expected, noun: "value", owner, authority, related });
}
