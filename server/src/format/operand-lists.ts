// Operand lists whose shape is kept in an attribute.
import { integerValue, type Attribute, type AttributeMap, type DenseArrayAttribute } from "../core/attributes";
import type { OpParser, ParsedOperand, PrintedValue } from "../core/op-syntax";
import { I32, I64 } from "../core/types";
import { segmentSizes, type ValueGroup } from "../core/value-groups";
import { denseArray, readIntegerLiteral } from "./attribute-directives";
import type { CustomDirective } from "./directives";

export const SEGMENT_SIZES = "operandSegmentSizes";

/** In a list of static indices, it stands for the next operand. */
export const DYNAMIC_INDEX = -(2n ** 63n);

/** Gives the op these operands in this order, and the attribute that tells the groups apart. */
export function setSegments(parser: OpParser, groups: readonly (readonly ParsedOperand[])[]): void {
  const sizes = groups.map((group) => group.length);
  parser.orderOperands(groups.flat());
  parser.setAttribute(SEGMENT_SIZES, denseArray(I32, sizes));
}

/** Splits an op's operands, or their types, into its groups. Absent unless the sizes add up. */
export function segmentsOf<T>(attributes: AttributeMap, values: readonly T[]): T[][] | undefined {
  const sizes = segmentSizes(attributes, "operand");
  let next = 0;
  const groups = sizes?.map((size) => values.slice(next, (next += size)));
  return next === values.length ? groups : undefined;
}

export interface IndexList {
  readonly operands: ParsedOperand[];
  readonly indices: DenseArrayAttribute;
}

/** `[1, %a, 3]`, in the given brackets. */
export function readIndexList(parser: OpParser, open: string, close: string): IndexList {
  const operands: ParsedOperand[] = [];
  const literals = parser.bracketed(open, close, () => {
    if (parser.atInteger()) return readIntegerLiteral(parser);
    if (!parser.atOperand()) parser.failExpecting("an integer or a value");
    operands.push(parser.readOperand());
    return String(DYNAMIC_INDEX);
  });
  return { operands, indices: denseArray(I64, literals) };
}

export function isDynamicIndex(literal: string): boolean {
  return integerValue({ kind: "integer", literal, type: I64 }) === Number(DYNAMIC_INDEX);
}

/** With no brackets. Absent unless there is an operand for each dynamic index. */
export function indexListText(indices: Attribute | undefined, operands: readonly PrintedValue[]): string | undefined {
  if (indices?.kind !== "denseArray") return undefined;
  let next = 0;
  const items = indices.literals.map((literal) => (isDynamicIndex(literal) ? operands[next++]?.name : literal));
  return next === operands.length ? items.join(", ") : undefined;
}

export function indexList(group: ValueGroup, name: string): CustomDirective {
  return {
    attributes: [name],
    parse({ parser, operands }) {
      const list = readIndexList(parser, "[", "]");
      operands.set(group, list.operands);
      parser.setAttribute(name, list.indices);
    },
    print({ printer, operands }) {
      const text = indexListText(printer.attributes.get(name), operands.get(group)!);
      return text === undefined ? undefined : `[${text}]`;
    },
  };
}
