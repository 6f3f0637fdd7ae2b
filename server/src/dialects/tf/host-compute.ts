// tf._XlaHostComputeMlir, which carries the function that it runs as a string of MLIR.
import { stringValue } from "../../core/attributes";
import { counted } from "../../text/wording";
import type { Refinements } from "../assemble";
import { fault } from "../findings";
import { attributeSubject, needCount } from "../kit/needs";
import { typeRule, type Check } from "../kit/rules";

const MODULE = "host_mlir_module";
const FUNCTION_NAME = "host_func";
const HEADER = /func\.func\s+(?:\w+\s+)?@host_func\s*(?=\()/;
const PIECE = /"(?:\\.|[^"\\])*"|->|\/\/.*|\S/g;

/** The number of items in the parentheses that `text` starts with, and what follows them. */
function readList(text: string): { count: number; rest: string } | undefined {
  let [depth, commas, isEmpty] = [0, 0, true];
  for (const { 0: piece, index } of text.matchAll(PIECE)) {
    if (piece.startsWith("//")) continue;
    if (")]}>".includes(piece) && --depth === 0)
      return { count: isEmpty ? 0 : commas + 1, rest: text.slice(index + 1).trimStart() };
    if (depth > 0) isEmpty = false;
    if ("([{<".includes(piece)) depth++;
    if (piece === "," && depth === 1) commas++;
  }
  return undefined;
}

/** From the function's header alone. Absent when that is not in custom syntax. */
function readCounts(module: string): { inputs: number; results: number | undefined } | undefined {
  const header = HEADER.exec(module);
  const inputs = header && readList(module.slice(header.index + header[0].length));
  if (!inputs) return undefined;
  if (!inputs.rest.startsWith("->")) return { inputs: inputs.count, results: inputs.rest[0] === "/" ? undefined : 0 };
  const returned = inputs.rest.slice("->".length).trimStart();
  return { inputs: inputs.count, results: returned.startsWith("(") ? readList(returned)?.count : 1 };
}

const checkHostCompute: Check = (_operands, _results, op) => {
  const module = stringValue(op.attribute(MODULE));
  if (!module) return undefined;
  if (!module.includes(FUNCTION_NAME))
    return fault("invalid-attribute", `${attributeSubject(op, MODULE)} must be a module that has a @${FUNCTION_NAME}.`);
  const counts = readCounts(module);
  if (!counts) return undefined;
  const { inputs, results = op.resultTypes.length } = counts;
  return (
    needCount(op, "operand", inputs, `its @${FUNCTION_NAME} takes ${counted(inputs, "argument")}`) ??
    needCount(op, "result", results, `its @${FUNCTION_NAME} returns ${counted(results, "value")}`)
  );
};

export const HOST_COMPUTE: Refinements = { _XlaHostComputeMlir: typeRule(checkHostCompute) };
