// stablehlo.dot_general %a, %b, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = […], algorithm = <…>
import type { OpParser } from "../../../core/op-syntax";
import { shortAttribute } from "../../../format/attribute-directives";
import { key, literal, optionalGroup, printAll, type CustomDirective } from "../../../format/directives";
import { readStruct } from "../../structs";
import { DOT_ALGORITHM, DOT_FIELDS } from "./attributes";
import { bareEnumText, listText, readBareEnum } from "./values";

const ALGORITHM_NAME = "stablehlo.dot_algorithm";

export const precisions = shortAttribute(
  "precision_config",
  (parser) => ({
    kind: "array",
    elements: parser.bracketed("[", "]", () => readBareEnum(parser, "stablehlo", "precision")),
  }),
  (value) => (value.kind === "array" ? listText(value.elements.map(bareEnumText)) : undefined),
);

const algorithm = shortAttribute(
  "algorithm",
  (parser) => {
    let fields;
    const body = parser.capture(() => (fields = readStruct(parser, `#${ALGORITHM_NAME}`, DOT_ALGORITHM)));
    return { kind: "dialect", name: ALGORITHM_NAME, text: `#${ALGORITHM_NAME}${body}`, fields, references: [] };
  },
  (value) =>
    value.kind === "dialect" && value.text.startsWith(`#${ALGORITHM_NAME}<`)
      ? value.text.slice(ALGORITHM_NAME.length + 1)
      : undefined,
);

function readSides(parser: OpParser): number[][] {
  const readSide = (): number[] => parser.bracketed("[", "]", () => parser.readInteger());
  parser.expect("=");
  const left = readSide();
  parser.expect("x");
  return [left, readSide()];
}

export const dotDimensions = shortAttribute(
  "dot_dimension_numbers",
  (parser) => {
    let batching: number[][] = [[], []];
    if (parser.readKeyword(["batching_dims", "contracting_dims"]) === "batching_dims") {
      batching = readSides(parser);
      parser.expect(",");
      parser.expect("contracting_dims");
    }
    const entries = [...batching, ...readSides(parser)].map((list, index) => [DOT_FIELDS[index], list] as const);
    const body = entries.flatMap(([name, list]) => (list.length > 0 ? `${name} = ${listText(list)}` : []));
    const text = `#stablehlo.dot<${body.join(", ")}>`;
    return { kind: "dialect", name: "stablehlo.dot", text, fields: Object.fromEntries(entries), references: [] };
  },
  (value) => {
    if (value.kind !== "dialect" || value.name !== "stablehlo.dot" || !value.fields) return undefined;
    const lists = DOT_FIELDS.map((name) => listText(value.fields![name] as number[]));
    const batching = lists[0] === "[]" && lists[1] === "[]" ? "" : `batching_dims = ${lists[0]} x ${lists[1]}, `;
    return `${batching}contracting_dims = ${lists[2]} x ${lists[3]}`;
  },
);

const precisionClause = optionalGroup([literal(","), key("precision"), precisions], precisions);
const algorithmClause = optionalGroup([literal(","), key("algorithm"), algorithm], algorithm);

/** Both clauses start with a comma, so only the word after it tells which is there. */
export const precisionAndAlgorithm: CustomDirective = {
  attributes: ["precision_config", "algorithm"],
  parse(reading) {
    const { parser } = reading;
    if (!parser.accept(",")) return;
    const hasPrecision = parser.readKeyword(["precision", "algorithm"]) === "precision";
    parser.expect("=");
    for (const directive of hasPrecision ? [precisions, algorithmClause] : [algorithm]) directive.parse(reading);
  },
  print: (writing) => printAll([precisionClause, algorithmClause], writing),
};
