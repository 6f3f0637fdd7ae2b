// The ways in which the types of all an op's operands and results are written.
import type { OpParser } from "../../../core/op-syntax";
import { integerType, shapedType, tensorType, typeText, type Type } from "../../../core/types";
import { ALL_OPERANDS, ALL_RESULTS, type CustomDirective } from "../../../format/directives";
import { functionTypeText, typesOf, typesText } from "../../../format/list-text";
import { shown } from "../../findings";

interface Signature {
  readonly inputs: readonly Type[];
  readonly results: readonly Type[];
}

/** `read` gives nothing when the types hide behind an alias, which leaves the op unchecked. */
export function types(
  read: (parser: OpParser, operandCount: number) => Signature | undefined,
  write: (signature: Signature) => string | undefined,
): CustomDirective {
  return {
    typedGroups: [ALL_OPERANDS, ALL_RESULTS],
    parse(reading) {
      const signature = read(reading.parser, reading.operands.get(ALL_OPERANDS)?.length ?? 0);
      if (signature) reading.types.set(ALL_OPERANDS, signature.inputs).set(ALL_RESULTS, signature.results);
      else reading.hasHiddenTypes = true;
    },
    print: ({ printer }) => write({ inputs: typesOf(printer.operands), results: printer.resultTypes }),
  };
}

function areAll(found: readonly Type[], expected: Type | undefined): boolean {
  return found.every((type) => type.text === expected?.text);
}

function readOneResultFunction(parser: OpParser): Signature {
  const type = parser.readFunctionType();
  if (type.results.length === 1) return type;
  return parser.failOnPrevious(`This op has one result, but its type gives ${type.results.length}.`);
}

/** A short form for the usual case, and a function type for the others. */
function abbreviated(
  read: (parser: OpParser, operandCount: number) => Signature | undefined,
  write: (inputs: readonly Type[], result: Type) => string | undefined,
): CustomDirective {
  return types(
    (parser, operandCount) => (parser.at("(") ? readOneResultFunction(parser) : read(parser, operandCount)),
    ({ inputs, results }) =>
      results.length === 1 ? (write(inputs, results[0]) ?? functionTypeText(inputs, results)) : undefined,
  );
}

/** One type for the operands and the result alike. */
export const sameType = abbreviated(
  (parser, operandCount) => {
    const type = parser.readType();
    return { inputs: Array<Type>(operandCount).fill(type), results: [type] };
  },
  (inputs, result) => (areAll(inputs, result) ? typeText(result) : undefined),
);

/** The predicate's type, and then one for the choices and the result. */
export const selectTypes = abbreviated(
  (parser) => {
    const predicate = parser.readType();
    if (!parser.accept(",")) parser.failExpecting("',' and the result's type after that of the predicate");
    const result = parser.readType();
    return { inputs: [predicate, result, result], results: [result] };
  },
  (inputs, result) => (areAll(inputs.slice(1), result) ? typesText([inputs[0], result]) : undefined),
);

function realPartOf(type: Type): Type | undefined {
  if (!("shape" in type) || type.element.kind !== "complex") return undefined;
  return shapedType(type.kind, type.shape, type.element.element, type.extras, type.shapeText);
}

/** The complex result, whose parts the operands are. */
export const complexType = abbreviated(
  (parser) => {
    const result = parser.readType();
    const part = realPartOf(result);
    if (part) return { inputs: [part, part], results: [result] };
    if (result.hasAlias) return undefined;
    return parser.failOnPrevious(
      `Expected a tensor of complex numbers or a function type, but found ${shown(result)}.`,
    );
  },
  (inputs, result) => (areAll(inputs, realPartOf(result)) ? typeText(result) : undefined),
);

/** The tuple, whose elements the operands are. */
export const tupleType = types(
  (parser) => {
    const result = parser.readType();
    if (result.kind === "tuple") return { inputs: result.elements, results: [result] };
    return result.kind === "alias"
      ? undefined
      : parser.failOnPrevious(`Expected a tuple type, but found ${shown(result)}.`);
  },
  ({ inputs, results: [result] }) =>
    result?.kind === "tuple" && result.elements.every((element, index) => element.text === inputs[index]?.text)
      ? typeText(result)
      : undefined,
);

/** `a -> b`. Early versions of chlo wrote one type for both. */
export const unaryTypes = types(
  (parser) => {
    const input = parser.readType();
    return { inputs: [input], results: [parser.accept("->") ? parser.readType() : input] };
  },
  ({ inputs, results }) => `${typesText(inputs)} -> ${typesText(results)}`,
);

/** `a -> (values, indices)`. */
export const topKTypes = types(
  (parser) => {
    const input = parser.readType();
    parser.expect("->");
    return { inputs: [input], results: parser.bracketed("(", ")", () => parser.readType()) };
  },
  ({ inputs, results }) => `${typesText(inputs)} -> (${typesText(results)})`,
);

const RNG_STATE = tensorType([2], integerType(64, "unsigned"));

/** The state of XLA's generator has one type, which is not written. */
export const rngStateType = types(
  () => ({ inputs: [], results: [RNG_STATE] }),
  ({ results }) => (results[0]?.text === RNG_STATE.text ? "" : undefined),
);
