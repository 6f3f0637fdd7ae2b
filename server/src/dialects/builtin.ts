import { withFormat } from "../format/compile";
import { assemble, described, type DialectSource } from "./assemble";

export const moduleOp = withFormat("(symbol-name^)? attr-dict-with-keyword region", {
  name: "builtin.module",
  operands: [],
  results: [],
  attributes: [
    { name: "sym_name", kind: "string", optional: true },
    { name: "sym_visibility", kind: "string", optional: true },
  ],
  regionCount: 1,
  regionKind: "graph",
  hasSingleBlocks: true,
  isIsolated: true,
  isSymbol: true,
  isSymbolTable: true,
  isTimeless: true,
  defaultDialect: "builtin",
});

const conversionCast = withFormat("($inputs^ ':' type($inputs))? 'to' type($outputs) attr-dict", {
  name: "builtin.unrealized_conversion_cast",
  operands: [{ name: "inputs", count: "many" }],
  results: [{ name: "outputs", count: "many" }],
  regionCount: 0,
  effectsFrom: () => [],
});

export const builtin: DialectSource = assemble("builtin", [described([moduleOp, conversionCast])]);
