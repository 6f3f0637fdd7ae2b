// A .tflite as MLIR text: the ops that TensorFlow's importer makes, with a comment on each that names its node.
import type { DialectRegistry } from "../../../core/dialect";
import { quote, symbolText } from "../../../core/strings";
import type { Bytes } from "../../../tflite/bytes";
import {
  NO_TENSOR,
  readModel,
  subgraphsIn,
  type Signature,
  type Subgraph,
  type TfliteModel,
} from "../../../tflite/model";
import { Body, type Boundary, type Import } from "./body";
import { Constants } from "./constants";
import { CONTROL_EDGES, controlEdgesOf } from "./control-edges";
import { dictionary, Lines } from "./lines";
import { holdsSubgraphs } from "./stablehlo";
import type { Piece } from "./stored";
import { TensorTypes } from "./types";

export { standInFor, storedText, type Piece, type Stored } from "./stored";

const KEEPS_STABLEHLO_CONSTANTS = "keep_stablehlo_constant";
const COMPRESSION = "COMPRESSION_METADATA";

/** The first subgraph is the entry, unless the signatures name several. */
function entriesOf({ signatures }: TfliteModel): { entries: Set<number>; hasMain: boolean } {
  const signed = new Set(signatures.map((signature) => signature.subgraph_index));
  const hasMain = signed.size <= 1;
  return { entries: hasMain ? signed.add(0) : signed, hasMain };
}

function onlyInRegions({ subgraphs }: TfliteModel): Set<number> {
  const all = subgraphs.flatMap(({ operators }) => operators.map(({ options }) => options));
  const called = new Set(all.filter((options) => !holdsSubgraphs(options)).flatMap(subgraphsIn));
  return new Set(all.flatMap(subgraphsIn).filter((subgraph) => !called.has(subgraph)));
}

function functionNamesOf({ subgraphs }: TfliteModel, hasMain: boolean): string[] {
  const names = new Set<string>();
  for (const [index, subgraph] of subgraphs.entries()) {
    let name = index === 0 && hasMain ? "main" : subgraph.name || `fn_${index}`;
    while (names.has(name)) name += `_${index}`;
    names.add(name);
  }
  return [...names];
}

function boundaryOf(
  { tensors, inputs, outputs, operators }: Subgraph,
  types: TensorTypes,
  constants: Constants,
): Boundary {
  const computed = new Set([...inputs, ...operators.flatMap((operator) => operator.outputs)]);
  const typeOf = (number: number): string => {
    if (number === NO_TENSOR) return "none";
    return computed.has(number) ? types.of(tensors[number]) : constants.typeOf(tensors[number], true);
  };
  return { inputs: inputs.map(typeOf), outputs: outputs.map(typeOf) };
}

/** For each of the subgraph's inputs or outputs, the attribute with the signature's name for it. */
function indexPaths(numbers: readonly number[], named: Signature["inputs"] = []): string[] {
  const unused = new Map<number, string[]>();
  for (const { name, tensor_index } of named) {
    if (!unused.has(tensor_index)) unused.set(tensor_index, []);
    unused.get(tensor_index)!.push(name);
  }
  return numbers.map((number) => {
    const name = unused.get(number)?.shift();
    return name === undefined ? "" : ` {tf_saved_model.index_path = [${quote(name)}]}`;
  });
}

function writeFunction(shared: Import, subgraph: number, isEntry: boolean, signature: Signature | undefined): void {
  const { model, lines, functionNames } = shared;
  const { tensors, inputs, outputs } = model.subgraphs[subgraph];
  const body = new Body(shared, subgraph, 2);
  const values = body.arguments();
  const [inputPaths, outputPaths] = [indexPaths(inputs, signature?.inputs), indexPaths(outputs, signature?.outputs)];
  const nameOf = (number: number): string => tensors[number]?.name ?? "";
  lines.requireRoom([...inputs, ...outputs].reduce((sum, number) => sum + nameOf(number).length, 0));
  const parameters = values.map(
    ({ name, type }, index) => `${name}: ${type}${inputPaths[index]}${lines.location([nameOf(inputs[index])])}`,
  );
  const results = shared.boundaries[subgraph].outputs.map((type, index) => type + outputPaths[index]);
  const returned = results.length === 1 && !outputPaths[0] ? results[0] : `(${results.join(", ")})`;
  const joined = (numbers: readonly number[]): string | undefined =>
    isEntry && numbers.some(nameOf) ? quote(numbers.map(nameOf).join(",")) : undefined;
  const entry = dictionary({ inputs: joined(inputs), outputs: joined(outputs) }, "{", "}");
  const attributes = {
    "tf.entry_function": entry.length > 0 ? entry : undefined,
    "tf_saved_model.exported_names": signature && `[${quote(signature.signature_key)}]`,
  };
  lines.add(
    1,
    `func.func ${isEntry ? "" : "private "}${symbolText([functionNames[subgraph]])}(${parameters.join(", ")})`,
    results.length > 0 ? ` -> ${returned}` : "",
    dictionary(attributes, " attributes {", "}"),
    " {",
  );
  body.write(values, "return");
  lines.add(1, "}");
}

function moduleAttributes({ version, description, metadata, signatures }: TfliteModel): Piece[] {
  const kept = metadata.filter(({ name }) => name !== CONTROL_EDGES && name !== "").reverse();
  const entries = kept.map(({ name, data }) => [
    name,
    name === KEEPS_STABLEHLO_CONSTANTS ? '"true"' : { form: "string", span: data },
  ]);
  const attributes = {
    "tf_saved_model.semantics": signatures.length > 0 ? "unit" : undefined,
    "tfl.description": description ? quote(description) : undefined,
    "tfl.metadata": kept.length > 0 ? dictionary(Object.fromEntries(entries), "{", "}") : undefined,
    "tfl.schema_version": `${version | 0} : i32`,
  };
  return dictionary(attributes, " attributes {", "}");
}

/** Reads no weights. Throws a `BadModel`. */
export function importedPieces(file: Bytes, dialects: DialectRegistry, printsLocations: boolean): Piece[] {
  const model = readModel(file);
  const has = (key: string): boolean => model.metadata.some(({ name }) => name === key);
  const [types, lines] = [new TensorTypes(), new Lines(printsLocations)];
  const constants = new Constants(file, types, {
    isStablehlo: has(KEEPS_STABLEHLO_CONSTANTS),
    mayBeCompressed: has(COMPRESSION),
  });
  const { entries, hasMain } = entriesOf(model);
  const functionNames = functionNamesOf(model, hasMain);
  const boundaries = model.subgraphs.map((subgraph) => boundaryOf(subgraph, types, constants));
  const shared = {
    file,
    dialects,
    model,
    lines,
    types,
    constants,
    functionNames,
    boundaries,
    controlEdges: controlEdgesOf(file, model),
  };
  const held = onlyInRegions(model);
  const signatures = new Map(model.signatures.map((signature) => [signature.subgraph_index, signature]));

  lines.add(0, "module", moduleAttributes(model), " {");
  for (const subgraph of model.subgraphs.keys()) {
    const isEntry = entries.has(subgraph);
    if (isEntry || !held.has(subgraph)) writeFunction(shared, subgraph, isEntry, signatures.get(subgraph));
  }
  lines.add(0, "}");
  return [...types.aliasLines(), ...lines.pieces];
}
