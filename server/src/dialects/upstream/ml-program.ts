import { attributeText, stringAttribute, stringValue } from "../../core/attributes";
import type { Finding, OpDefinition, OpView } from "../../core/op";
import { symbolText } from "../../core/strings";
import { typeText } from "../../core/types";
import { shortAttribute } from "../../format/attribute-directives";
import type { FormatOptions } from "../../format/compile";
import type { CustomDirective } from "../../format/directives";
import { namesText } from "../../format/list-text";
import { shortened } from "../../text/wording";
import {
  all,
  assemble,
  each,
  facts,
  format,
  rule,
  type Refinement,
  type Refinements,
  type DialectSource,
} from "../assemble";
import { compareTypeLists, fault } from "../findings";
import { functionTypeOf, symbolOf } from "../func/signature";
import { needType } from "../kit/needs";
import { contextRule } from "../kit/rules";
import type { Value } from "../kit/value";
import { needTerminator } from "../region-checks";
import { functionLike, handsOnOperands, plainTypes } from "./common-syntax";

const VISIBILITIES = ["public", "private", "nested"];

/** `ordering(%a, %b -> !ml_program.token)`, with `()` for no tokens. */
function ordering({ operands, results }: OpDefinition): CustomDirective {
  const [consumed, produced] = [operands!.at(-1)!, results!.at(-1)!];
  return {
    typedGroups: [produced],
    parse({ parser, operands: read, types }) {
      parser.expect("ordering");
      parser.expect("(");
      if (parser.accept("(")) parser.expect(")");
      else read.set(consumed, parser.readOperands());
      parser.expect("->");
      types.set(produced, [parser.readType()]);
      parser.expect(")");
    },
    print: (writing) =>
      `ordering(${namesText(writing.operands.get(consumed)!) || "()"} -> ${typeText(writing.types.get(produced)![0])})`,
  };
}

const custom: FormatOptions["custom"] = {
  ordering,
  visibility: () =>
    shortAttribute("sym_visibility", (parser) => stringAttribute(parser.readKeyword(VISIBILITIES)), stringValue),
  type: () => shortAttribute("type", (parser) => ({ kind: "type", type: parser.readType() }), attributeText),
};

function verifyGlobal(op: OpView): Finding | undefined {
  if (op.attribute("is_mutable") || op.attribute("value")) return undefined;
  return fault("invalid-op", `${symbolOf(op)} is not mutable, so it needs an initial value.`);
}

interface Access {
  /** Whether the global must be mutable, or must not. Absent when either will do. */
  readonly isMutable?: boolean;
  /** It also finds a global in the modules around its own. */
  readonly looksOutward?: boolean;
}

function verifyAccess(op: OpView, value: Value, { isMutable, looksOutward }: Access): Finding | undefined {
  const reference = op.attribute("global");
  if (reference?.kind !== "symbol") return undefined;
  const name = shortened(symbolText(reference.path));
  const scopes = [op];
  for (let outer = op.parent; looksOutward && outer; outer = outer.parent) scopes.push(outer);
  const global = scopes.map((scope) => scope.lookUpSymbol(reference.path)).find((found) => found !== undefined);
  // What stands beside a module at the top level is out of a rule's sight.
  if (!global && scopes.at(-1)!.definition?.isSymbolTable) return undefined;
  if (global?.name !== "ml_program.global") return fault("undefined-symbol", `There is no ml_program.global ${name}.`);
  const related = { op: global, message: "Defined here" };
  if (isMutable !== undefined && isMutable !== (global.attribute("is_mutable") !== undefined)) {
    const message = `${op.name} needs a global that is ${isMutable ? "mutable" : "not mutable"}, unlike ${name}.`;
    return { code: "invalid-op", message, related };
  }
  const declared = global.attribute("type");
  const mismatch = declared?.kind === "type" ? needType(value, declared.type, `${name} holds that`) : undefined;
  return mismatch && { ...mismatch, related };
}

function access(text: string, kind: Access): Refinement {
  return all(
    format(`$global ${text} attr-dict`, { custom }),
    contextRule(([stored], [loaded], op) => verifyAccess(op, op.name.includes("store") ? stored : loaded, kind)),
  );
}

function verifyReturn(op: OpView): Finding | undefined {
  const expected = functionTypeOf(op.parent)?.results;
  if (!expected) return undefined;
  const authority = `${symbolOf(op.parent!)} returns`;
  return compareTypeLists({ found: op.operandTypes, expected, noun: "operand", owner: `this ${op.name}`, authority });
}

function verifySubgraph(op: OpView): Finding | undefined {
  const last = op.regions[0].blocks[0]?.lastOp;
  // Any terminator will do, and an op that we don't know may be one.
  if (last?.definition?.isTerminator !== false) return undefined;
  return needTerminator(op, { index: 0, role: "body", terminator: "ml_program.output" });
}

const GLOBALS: Refinements = {
  global: all(
    format(
      "custom(visibility) flag('mutable', $is_mutable) symbol-name ~ ('(' $value^ ')')? ':' custom(type) attr-dict",
      { custom },
    ),
    rule(verifyGlobal),
  ),
  global_load: access("':' type($result)", { looksOutward: true }),
  global_load_const: access("':' type($result)", { isMutable: false }),
  global_load_graph: access("custom(ordering) ':' type($result)", {}),
  global_store: access("'=' $value ':' type($value)", { isMutable: true, looksOutward: true }),
  global_store_graph: access("'=' $value custom(ordering) ':' type($value)", { isMutable: true }),
  token: format("attr-dict"),
};

const FUNCTIONS: Refinements = {
  func: all(functionLike, facts({ regionKind: "sequence" })),
  subgraph: all(functionLike, rule(verifySubgraph)),
  ...each(["return", "output"], all(handsOnOperands, rule(verifyReturn))),
};

export const mlProgram: DialectSource = assemble("ml_program", [GLOBALS, FUNCTIONS], {
  parseType: plainTypes("ml_program", ["token"]),
});
