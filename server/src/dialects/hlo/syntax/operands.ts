// Lists of operands that only these dialects have.
import type { ParsedOperand } from "../../../core/op-syntax";
import { ALL_OPERANDS, countedOperands, type CustomDirective } from "../../../format/directives";
import { namesText } from "../../../format/list-text";

/** Any number of operands, each with a comma after it. */
export const leadingOperands: CustomDirective = {
  readsAllOperands: true,
  parse({ parser, operands }) {
    const read: ParsedOperand[] = [];
    while (parser.atOperand()) {
      read.push(parser.readOperand());
      parser.expect(",");
    }
    operands.set(ALL_OPERANDS, read);
  },
  print: ({ printer }) => (printer.operands.length > 0 ? `${namesText(printer.operands)},` : ""),
};

/** Until 2022 the operands of an elementwise op could stand in parentheses. */
export function elementwiseOperands(count: number): CustomDirective {
  const bare = countedOperands(count);
  return {
    ...bare,
    parse(reading) {
      const isOpen = reading.parser.accept("(");
      bare.parse(reading);
      if (isOpen) reading.parser.expect(")");
    },
  };
}
