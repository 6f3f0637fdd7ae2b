// An op's operands and results, divided among the groups that its catalog entry declares.
import type { OpView } from "../../core/op";
import type { Type } from "../../core/types";
import { segmentSizes, splitIntoGroups } from "../../core/value-groups";
import type { GroupEntry, OpEntry } from "./entries";

export type Noun = "operand" | "result";

/** The operands, or the results. */
export class Side {
  /** Absent when we can't tell which value is in which group. */
  readonly groups: readonly (readonly Type[])[] | undefined;

  constructor(
    readonly noun: Noun,
    readonly declared: readonly GroupEntry[],
    readonly types: readonly Type[],
    /** Whether an attribute gives the groups' sizes. */
    readonly isSegmented: boolean,
    readonly sizes: readonly number[] | undefined,
  ) {
    const varying = declared.filter((group) => group.count).length;
    const isEven = varying === 0 || (types.length - declared.length) % varying === 0;
    this.groups = (isSegmented ? sizes : isEven) ? splitIntoGroups(declared, types, sizes) : undefined;
  }

  /** The position of a group's first value. */
  startOf(group: number): number {
    return (this.groups ?? []).slice(0, group).reduce((start, types) => start + types.length, 0);
  }

  /** Such as "operand 'x'", or "operand #2 ('values')". */
  nameAt(index: number): string {
    let end = 0;
    const group = this.declared[this.groups?.findIndex((types) => (end += types.length) > index) ?? -1];
    if (!group || group.name === this.noun)
      return this.types.length === 1 ? `the ${this.noun}` : `${this.noun} #${index}`;
    return group.count === "many" ? `${this.noun} #${index} ('${group.name}')` : `${this.noun} '${group.name}'`;
  }
}

export interface Signature {
  readonly op: OpView;
  readonly operands: Side;
  readonly results: Side;
}

export function signatureOf(op: OpView, entry: OpEntry): Signature {
  const side = (noun: Noun, declared: readonly GroupEntry[], types: readonly Type[], trait: string): Side => {
    const isSegmented = entry.traits?.includes(trait) ?? false;
    return new Side(noun, declared, types, isSegmented, isSegmented ? segmentSizes(op.attributes, noun) : undefined);
  };
  return {
    op,
    operands: side("operand", entry.operands, op.operandTypes, "AttrSizedOperandSegments"),
    results: side("result", entry.results, op.resultTypes, "AttrSizedResultSegments"),
  };
}
