// An op that waits for control tokens, runs a block, and gives the block's values and a token of its own.
//   tf_executor.island(%control) {…}
//   tf_executor.island(%control) wraps "an.op"(…) : …
import type { Finding, OpDefinition, OpView } from "../../core/op";
import type { OpParser, OpSyntax, ParsedOperand } from "../../core/op-syntax";
import type { Type } from "../../core/types";
import { namesText } from "../../format/list-text";
import { counted } from "../../text/wording";
import { compareTypeLists, terminatorOf } from "../findings";

export function readControlInputs(parser: OpParser): ParsedOperand[] {
  return parser.at("(") ? parser.bracketed("(", ")", () => parser.readOperand()) : [];
}

/** `keyword` comes before a single wrapped op. */
export function wrapperFacts(keyword: string, control: Type): Partial<OpDefinition> {
  const syntax: OpSyntax = {
    parse(parser) {
      const controls = readControlInputs(parser);
      parser.setOperandTypes(
        controls,
        Array.from(controls, () => control),
      );
      if (parser.accept(keyword)) parser.setResultTypes([...parser.readWrappedOp(), control]);
      else if (parser.at("{")) parser.readRegion();
      else parser.failExpecting(`'${keyword}' or '{'`);
      parser.readAttributes();
    },
    print(printer) {
      const controls = printer.operands.length > 0 ? `(${namesText(printer.operands)})` : "";
      const wrapped = printer.wrappedOpText(0);
      const body = wrapped === undefined ? printer.regionText(0) : `${keyword} ${wrapped}`;
      return `${controls} ${body}${printer.attributesText()}`;
    },
  };
  return { syntax, resultTypesFromBody: (yielded) => [...yielded, control] };
}

/** A terminator's data operands are its parent's data results. */
export function verifyHandedOn(
  terminator: OpView,
  parent: OpView,
  found: readonly Type[],
  expected: readonly Type[],
): Finding | undefined {
  const finding = compareTypeLists({
    found,
    expected,
    noun: "data operand",
    owner: terminator.name,
    authority: `its ${parent.name} returns`,
    related: { op: parent, message: "The op whose results these become" },
  });
  return finding && { ...finding, at: terminator };
}

export function verifyWrapper(op: OpView): Finding | undefined {
  const count = op.regions[0].blocks[0]?.argumentTypes.length;
  if (count)
    return {
      code: "structure",
      message: `The block of ${op.name} takes no arguments, but here it has ${counted(count, "argument")}.`,
    };
  const terminator = terminatorOf(op);
  return terminator && verifyHandedOn(terminator, op, terminator.operandTypes, op.resultTypes.slice(0, -1));
}
