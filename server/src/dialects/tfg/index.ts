// TensorFlow's graphs as MLIR. Any name is an op here: a node of that type, or a call of that function.
import { detached } from "../../core/strings";
import type { Attribute } from "../../core/attributes";
import type { ParsedAttribute } from "../../core/dialect";
import type { Finding, OpDefinition, OpView } from "../../core/op";
import type { TokenReader } from "../../core/op-syntax";
import { I32 } from "../../core/types";
import { integer } from "../../format/attribute-directives";
import { all, assemble, facts, format, type Refinements, type DialectSource } from "../assemble";
import { arrayElements } from "../constants";
import { verifyControlsComeLast } from "./control";
import { FUNCTION_OPS, GRAPH_FUNCTION, TOKEN_SUFFIX } from "./function";
import { FUNCTIONAL_OPS } from "./functional-ops";
import { nodeSyntax } from "./node-syntax";
import { REGION_OPS } from "./region-ops";

// Typing a name makes a definition for each of its beginnings.
const MOST_NODE_TYPES = 10_000;

const GRAPH_OPS: Refinements = {
  graph: all(facts({ defaultDialect: "tfg" }), format("$version attr-dict-with-keyword region")),
  get_result: format("'(' $value ')' $name ':' custom(number) attr-dict-with-keyword", {
    custom: { number: () => integer("number", I32) },
  }),
};

/** `#tfg.region_attrs<{function's} [{argument's}, …] [{result's}, …]>`. */
function parseAttribute(mnemonic: string, reader: TokenReader): ParsedAttribute | undefined {
  if (mnemonic !== "region_attrs") return undefined;
  const readPart = (open: string): Attribute =>
    reader.at(open) || reader.peek().startsWith("#") ? reader.readAttribute() : reader.failExpecting(`'${open}'`);
  reader.expect("<");
  const references = ["{", "[", "["].map(readPart);
  reader.expect(">");
  return {
    fields: { argumentCount: arrayElements(references[1])?.length, resultCount: arrayElements(references[2])?.length },
    references,
  };
}

/** TensorFlow doesn't check the nodes inside the regions of control flow. */
function verifyNode(op: OpView): Finding | undefined {
  const fault = verifyControlsComeLast(op);
  return fault && ["tfg.graph", GRAPH_FUNCTION].includes(op.parent?.name ?? "") ? fault : undefined;
}

const declared = assemble("tfg", [GRAPH_OPS, FUNCTION_OPS, FUNCTIONAL_OPS, REGION_OPS], {
  parseAttribute,
  argumentCompanion: TOKEN_SUFFIX,
});

function nodeType(written: string, nodeTypes: Map<string, OpDefinition>): OpDefinition {
  const name = detached(written);
  if (nodeTypes.size >= MOST_NODE_TYPES) nodeTypes.clear();
  const definition = { name, calleeInName: name.slice("tfg.".length), syntax: nodeSyntax, verify: verifyNode };
  nodeTypes.set(name, definition);
  return definition;
}

export const tfg: DialectSource = (catalog) => {
  const dialect = declared(catalog);
  const nodeTypes = new Map<string, OpDefinition>();
  return { ...dialect, op: (name) => nodeTypes.get(name) ?? dialect.op(name) ?? nodeType(name, nodeTypes) };
};
