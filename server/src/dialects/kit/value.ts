// An op's operands and results, as rules read and name them.
import type { Attribute } from "../../core/attributes";
import type { Knowledge, Size } from "../../core/inference";
import { elementCount } from "../../core/literals";
import type { OpView } from "../../core/op";
import { DYNAMIC, tensorType, type Type } from "../../core/types";
import { segmentSizes, splitIntoGroups } from "../../core/value-groups";
import { constantOperand, integersOf } from "../constants";
import { elementOf, shapeOf, staticShapeOf, type Shape } from "../shapes";
import { MOST_DIMENSIONS, valuesOf, type Sizes } from "./sizes";

export class Value {
  constructor(
    readonly op: OpView,
    readonly side: "operand" | "result",
    readonly index: number,
    readonly type: Type,
    private readonly known?: Knowledge,
  ) {}

  get shape(): Shape | undefined {
    return shapeOf(this.type);
  }

  get staticShape(): Shape | undefined {
    return staticShapeOf(this.type);
  }

  get rank(): number | undefined {
    return this.shape?.length;
  }

  get element(): Type {
    return elementOf(this.type);
  }

  /** How many elements it has, if that is known. */
  get count(): number | undefined {
    const shape = this.staticShape;
    return shape && elementCount(shape);
  }

  get sizes(): Sizes | undefined {
    return this.shape?.map((_, axis) => this.size(axis));
  }

  /** A negative axis counts from the end. It is unknown if the rank is, or if there is no such dimension. */
  size(axis: number): Size {
    const size = this.shape?.at(axis);
    return {
      value: size !== DYNAMIC && Number.isSafeInteger(size) ? size : undefined,
      from: [{ operand: this.index, of: "dimension", index: axis }],
    };
  }

  /** The elements of a small operand of integers, such as a shape. Absent unless it is known how many it has. */
  elements(): Sizes | undefined {
    if ((this.count ?? 0) > MOST_DIMENSIONS) return undefined;
    const values = this.known?.elementsOf?.(this.index) ?? this.constantIntegers();
    const length = values?.length ?? this.count;
    if (length === undefined || length > MOST_DIMENSIONS) return undefined;
    return (values ?? Array<undefined>(length).fill(undefined)).map((value, index) => ({
      value: Number.isSafeInteger(value) ? value : undefined,
      from: [{ operand: this.index, of: "element", index }],
    }));
  }

  /** One element of an operand of integers, such as an axis. It has an origin even where nothing else is known. */
  entry(index: number = 0): Size {
    return this.elements()?.at(index) ?? this.unknownEntry(index);
  }

  /** The elements of an operand that must have this many. */
  entries(length: number): Sizes {
    const elements = this.elements();
    return Array.from({ length }, (_, index) => elements?.[index] ?? this.unknownEntry(index));
  }

  /** An operand that must have this rank, with that rank if its own is unknown. */
  atRank(rank: number): Value {
    return this.shape ? this : this.withType(tensorType(Array<number>(rank).fill(DYNAMIC), this.element));
  }

  withType(type: Type): Value {
    return new Value(this.op, this.side, this.index, type, this.known);
  }

  /** Such as `operand 'perm'`, or `operand #2` for one of a run. */
  get label(): string {
    const { definition, operandTypes, resultTypes } = this.op;
    const declared = definition?.unregistered ?? definition;
    const [groups = [], types] =
      this.side === "operand" ? [declared?.operands, operandTypes] : [declared?.results, resultTypes];
    const runs = splitIntoGroups(groups, [...types.keys()], segmentSizes(this.op.attributes, this.side));
    const group = groups[runs?.findIndex((run) => run.includes(this.index)) ?? -1];
    if (group?.name && !group.count && group.name !== this.side) return `${this.side} '${group.name}'`;
    return types.length === 1 && !group?.count ? this.side : `${this.side} #${this.index}`;
  }

  /** The elements, if all are known integers. For a rule, that means that a constant defines it. */
  integers(): number[] | undefined {
    return this.constantIntegers() ?? (this.known?.elementsOf && valuesOf(this.elements()));
  }

  /** With the type of the constant that defines it, which may say more than the value's own. */
  asConstant(): Value | undefined {
    const constant = this.denseConstant();
    const type = constant && "type" in constant ? constant.type : undefined;
    return type && this.withType(type);
  }

  /** Itself, unless a constant defines it. */
  refined(): Value {
    return this.asConstant() ?? this;
  }

  private unknownEntry(index: number): Size {
    return { value: undefined, from: [{ operand: this.index, of: "element", index }] };
  }

  private constantIntegers(): number[] | undefined {
    const integers = integersOf(this.denseConstant());
    // A signless i32 may be written as its unsigned twin.
    return this.element.text === "i32" ? integers?.map((integer) => integer | 0) : integers;
  }

  private denseConstant(): Attribute | undefined {
    const constant = this.side === "operand" ? constantOperand(this.op, this.index) : undefined;
    return constant?.kind === "dense" ? constant : undefined;
  }
}
