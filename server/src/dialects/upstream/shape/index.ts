import { dictionaryText } from "../../../core/attributes";
import type { OpSyntax } from "../../../core/op-syntax";
import { tensorType, typeText } from "../../../core/types";
import { integer, readIntegerLiteral, shortAttribute } from "../../../format/attribute-directives";
import { literal, type CustomDirective } from "../../../format/directives";
import { namesText } from "../../../format/list-text";
import {
  all,
  assemble,
  each,
  facts,
  format,
  syntax,
  type Refinement,
  type Refinements,
  type DialectSource,
} from "../../assemble";
import {
  arrowTypes,
  arrowTypesText,
  functionLike,
  handsOnOperands,
  INDEX,
  plainTypes,
  readArrowTypes,
} from "../common-syntax";
import { SHAPE_RULES } from "./rules";

/** The commonest syntax here: the operands, their types, and the result's type unless it is always the same. */
const plain: Refinement = (definition) => {
  const operands = definition.operands!.map(({ name }) => `$${name}`);
  const [result] = definition.results!;
  const types = operands.map((operand) => `type(${operand})`).join(" ',' ");
  const arrow = result.impliedType ? "" : `'->' type($${result.name})`;
  return format(`${operands.join(" ',' ")} attr-dict ':' ${types} ${arrow}`)(definition);
};

/** `[1, 2]`, for a dense tensor of indices. */
const extents: CustomDirective = shortAttribute(
  "shape",
  (parser) => {
    const sizes = parser.bracketed("[", "]", () => {
      const size = readIntegerLiteral(parser);
      if (parser.accept(":")) parser.readType();
      return size;
    });
    const literal = sizes.length > 0 ? `dense<[${sizes.join(", ")}]>` : "dense<>";
    return { kind: "dense", literal, type: tensorType([sizes.length], INDEX) };
  },
  (value) => {
    const written = value.kind === "dense" ? /^dense<(\[.*\]|)>$/.exec(value.literal)?.[1] : undefined;
    return written === "" ? "[]" : written;
  },
);

/** `shape.reduce(%shape, %initial) : type -> types {body}`. */
const reduceSyntax: OpSyntax = {
  parse(parser) {
    const operands = parser.bracketed("(", ")", () => parser.readOperand());
    parser.expect(":");
    const shape = parser.readType();
    const results = readArrowTypes(parser);
    parser.setOperandTypes(operands, [shape, ...results]);
    parser.setResultTypes(results);
    parser.readRegion();
    parser.readAttributes();
  },
  print(printer) {
    const { operands, resultTypes } = printer;
    const types = typeText(operands[0].type) + arrowTypesText(resultTypes);
    return `(${namesText(operands)}) : ${types} ${printer.regionText(0)}${printer.attributesText()}`;
  },
};

const OLD_CONCAT = { old: "shape.concat with no types", current: "shape.concat … : types -> type" };

/** A type with no colon before it is a slip, not the old syntax. */
const concatColon: CustomDirective = {
  ...literal(":"),
  oldSpellingAt: (parser) => (/^(:|!.*|tensor)$/.test(parser.peek()) ? undefined : OLD_CONCAT),
};

const mapping: CustomDirective = shortAttribute(
  "mapping",
  (parser) => parser.readAttribute(),
  (value) => (value.kind === "dictionary" ? dictionaryText(value.entries) : undefined),
);

const COMPUTATIONS: Refinements = {
  ...each(["any", "dim", "value_as_shape", "with_shape", "size_to_index"], plain),
  ...each(["from_extents", "from_extent_tensor", "is_broadcastable", "shape_eq"], plain),
  ...each(["add", "mul", "div", "max", "min", "get_extent", "num_elements", "rank"], plain),
  ...each(["broadcast", "shape_of", "to_extent_tensor"], plain),
  concat: format("$lhs ',' $rhs attr-dict custom(colon) type($lhs) ',' type($rhs) '->' type($result)", {
    custom: { colon: () => concatColon },
  }),
  index_to_size: format("$arg attr-dict"),
  value_of: format("$arg attr-dict ':' type($result)"),
  meet: format(
    "$arg0 ',' $arg1 (',' 'error' '=' $error^)? attr-dict ':' type($arg0) ',' type($arg1) '->' type($result)",
  ),
  const_shape: format("attr-dict custom(extents) ':' type($result)", { custom: { extents: () => extents } }),
  const_size: format("custom(size) attr-dict", {
    custom: { size: () => integer("value", INDEX) },
  }),
  reduce: syntax(reduceSyntax),
  yield: handsOnOperands,
};

const CONSTRAINTS: Refinements = {
  cstr_eq: plain,
  cstr_broadcastable: plain,
  cstr_require: format("$pred ',' $msg attr-dict"),
  const_witness: format("$passing attr-dict"),
  assuming_all: format("$inputs attr-dict"),
  assuming: format("$witness custom(arrowTypes) region attr-dict", {
    custom: { arrowTypes },
  }),
  assuming_yield: handsOnOperands,
};

const FUNCTIONS: Refinements = {
  function_library: all(
    facts({ defaultDialect: "shape" }),
    format("symbol-name attr-dict-with-keyword region 'mapping' custom(mapping)", {
      custom: { mapping: () => mapping },
    }),
  ),
  func: functionLike,
  return: handsOnOperands,
};

export const shape: DialectSource = assemble("shape", [COMPUTATIONS, CONSTRAINTS, FUNCTIONS, SHAPE_RULES], {
  parseType: plainTypes("shape", ["shape", "size", "value_shape", "witness"]),
});
