// The ops of a subgraph, as the body of a function or of a region.
import type { DialectRegistry } from "../../../core/dialect";
import { symbolText } from "../../../core/strings";
import { corrupt, lengthOf, type Bytes } from "../../../tflite/bytes";
import { markText } from "../../../tflite/marks";
import {
  entryOf,
  MOST_DIMENSIONS,
  NO_TENSOR,
  type Operator,
  type Subgraph,
  type TfliteModel,
} from "../../../tflite/model";
import { isDeclared, leastOperands, narrowInputs, operationOf } from "./builtins";
import { CONSTANT, type Constants } from "./constants";
import type { ControlEdges } from "./control-edges";
import { binding, dictionary, namesOf, resultsNamed, signatureOf, typesOf, type Lines, type Value } from "./lines";
import type { Operation } from "./operation";
import { floatLiteral, isQuantized, tensorText, type TensorTypes } from "./types";

const MOST_DEPTH = 64;
const CONTROL = "!tfl.control";
const INTERMEDIATES = [
  ...["input", "forget", "cell", "output"].map((gate) => `input_to_${gate}_intermediate`),
  "effective_hidden_scale_intermediate",
];

/** The types of a subgraph's arguments and results, which its callers need before it is written. */
export interface Boundary {
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
}

/** What the bodies of one model share. */
export interface Import {
  readonly file: Bytes;
  readonly dialects: DialectRegistry;
  readonly model: TfliteModel;
  readonly lines: Lines;
  readonly types: TensorTypes;
  readonly constants: Constants;
  readonly controlEdges: readonly ControlEdges[];
  readonly functionNames: readonly string[];
  readonly boundaries: readonly Boundary[];
}

export class Body {
  private readonly graph: Subgraph;
  private readonly lines: Lines;
  private readonly narrow: readonly (readonly boolean[])[];
  /** By the tensor's number. */
  private readonly values = new Map<number, Value>();
  /** By number and range, since weights may come in two ranges. */
  private readonly constants = new Map<string, Value>();
  private readonly marked = new Set<number>();
  private readonly controls = new Map<number, Value>();
  private none: Value | undefined;
  private ranges = 0;

  /** `prefix` starts each value's name, and keeps those of a region apart from those around it. */
  constructor(
    private readonly shared: Import,
    private readonly subgraph: number,
    private readonly depth: number,
    private readonly prefix: string = "%",
  ) {
    this.graph = shared.model.subgraphs[subgraph];
    this.lines = shared.lines;
    this.narrow = narrowInputs(this.graph.operators);
  }

  arguments(): Value[] {
    const { inputs } = this.shared.boundaries[this.subgraph];
    return inputs.map((type, index) => ({ name: `${this.prefix}arg${index}`, type }));
  }

  write(given: readonly Value[], terminator: string): void {
    const { inputs, outputs, operators, tensors } = this.graph;
    for (const [index, number] of inputs.entries()) {
      if (number !== NO_TENSOR) this.lines.add(this.depth, `// ${given[index].name} is ${this.mark(number)}`);
    }
    for (const [index, number] of inputs.entries()) if (number !== NO_TENSOR) this.define(number, given[index]);
    for (const [node, operator] of operators.entries()) this.writeNode(operator, node);
    const results = outputs.map((number) => this.valueOf(number, true));
    for (const [number, { data }] of tensors.entries()) {
      if (this.marked.has(number)) continue;
      if (lengthOf(data) > 0) this.valueOf(number, false);
      else this.lines.add(this.depth, `// ${this.mark(number)}. No node reads or gives it`);
    }
    this.lines.add(this.depth, terminator, results.length > 0 ? ` ${namesOf(results)} : ${typesOf(results)}` : "");
  }

  private mark(number: number): string {
    this.marked.add(number);
    const { name, quantization } = this.graph.tensors[number];
    const { block_size, scales, zero_points } = quantization?.details ?? ({} as Record<string, undefined>);
    const mark = markText({ kind: "tensor", number, subgraph: this.subgraph, names: [name] });
    if (block_size === undefined) return mark;
    const offsets = (zero_points as number) < 0 ? "" : ` and the zero points of tensor ${zero_points}`;
    return `${mark}. Quantized in blocks of ${block_size}, by the scales of tensor ${scales}${offsets}`;
  }

  private define(number: number, value: Value): void {
    this.values.set(number, this.withStatistics(number, value));
  }

  /** A float tensor may have the range that calibration found. */
  private withStatistics(number: number, value: Value): Value {
    const { type, quantization } = this.graph.tensors[number];
    if (!type.includes("FLOAT") || !quantization?.min.length || quantization.zero_point.length > 0) return value;
    const { min, max, quantized_dimension } = quantization;
    if (min.length !== max.length) return value;
    const ranges = min.map((least, index) => `[${floatLiteral(least)}, ${floatLiteral(max[index])}]`);
    const perAxis = {
      axis: `${quantized_dimension} : i64`,
      axisStats: `dense<[${ranges.join(", ")}]> : ${tensorText([ranges.length, 2], "f32")}`,
    };
    const statistics = { layerStats: `dense<${ranges[0]}> : tensor<2xf32>`, ...(ranges.length > 1 && perAxis) };
    const result = { name: `${this.prefix}range${this.ranges++}`, type: value.type };
    const [start, signature] = [`${result.name} = "quantfork.stats"(${value.name})`, signatureOf([value], [result])];
    this.lines.add(this.depth, start, dictionary(statistics, " <{", "}>"), ` : ${signature}`);
    return result;
  }

  private valueOf(number: number, mayBeNarrow: boolean): Value {
    if (number !== NO_TENSOR) return this.values.get(number) ?? this.constant(number, mayBeNarrow);
    if (!this.none) {
      this.none = { name: `${this.prefix}none`, type: "none" };
      this.lines.add(this.depth, `${this.none.name} = "tfl.no_value"() <{value}> : () -> none`);
    }
    return this.none;
  }

  private constant(number: number, mayBeNarrow: boolean): Value {
    const tensor = this.graph.tensors[number];
    const isNarrow = (mayBeNarrow || !!tensor.sparsity) && isQuantized(tensor) && tensor.type.endsWith("INT8");
    const key = `${number} ${isNarrow}`;
    const known = this.constants.get(key);
    if (known) return known;
    const where = `tensor ${number} of subgraph ${this.subgraph}`;
    const { name, properties, attributes, type, note } = this.shared.constants.of(tensor, isNarrow, where);
    const suffix = this.constants.has(`${number} ${!isNarrow}`) ? "_again" : "";
    const value = { name: `${this.prefix}tensor${number}${suffix}`, type };
    this.lines.add(
      this.depth,
      `${value.name} = "${name}"()`,
      properties.length > 0 ? [" <{", ...properties, "}>"] : [],
      `${attributes ? ` {${attributes}}` : ""} : () -> ${type}${this.lines.location([tensor.name])}`,
      ` // ${this.mark(number)}${note ? `. ${note}` : ""}`,
    );
    this.constants.set(key, tensor.isVariable ? this.withStatistics(number, value) : value);
    return this.constants.get(key)!;
  }

  /** The op takes its shape as a vector. An old node has it among its options, or with more dimensions. */
  private shapeOperand({ inputs, options }: Operator, node: number): Value | undefined {
    const tensor = inputs.length > 1 && !this.values.has(inputs[1]) ? this.graph.tensors[inputs[1]] : undefined;
    const isNested =
      tensor?.type === "INT32" && (tensor.shape?.length ?? 0) > 1 && lengthOf(tensor.data) <= 4 * MOST_DIMENSIONS;
    if (inputs.length !== 1 && !isNested) return undefined;
    const bytes = tensor && this.shared.file.read(tensor.data).buffer;
    const sizes = bytes
      ? [...new Int32Array(bytes, 0, bytes.byteLength >> 2)]
      : ((options?.new_shape ?? []) as number[]);
    const value = { name: `${this.prefix}shape${node}`, type: tensorText([sizes.length], "i32") };
    const elements = `dense<${sizes.length > 0 ? `[${sizes.join(", ")}]` : ""}> : ${value.type}`;
    this.lines.add(this.depth, `${value.name} = "${CONSTANT}"() <{value = ${elements}}> : () -> ${value.type}`);
    return value;
  }

  private operandsOf(operator: Operator, node: number, operation: Operation): Value[] {
    const shape = operator.code === "RESHAPE" ? this.shapeOperand(operator, node) : undefined;
    const inputs = shape ? operator.inputs.slice(0, 1) : operator.inputs;
    const operands = inputs.map((number, index) => this.valueOf(number, this.narrow[node][index]));
    if (shape) operands.push(shape);
    while (operands.length < leastOperands(operation)) operands.push(this.valueOf(NO_TENSOR, false));
    return operands;
  }

  private writeNode(operator: Operator, node: number): void {
    const { file, dialects, types, functionNames, controlEdges } = this.shared;
    const { tensors } = this.graph;
    const where = `node ${node} of subgraph ${this.subgraph}`;
    const functionFor = (subgraph: number): string => entryOf(functionNames, subgraph, where, "subgraph");
    const operation = operationOf(operator, { file, dialects, where, functionFor });
    const operands = this.operandsOf(operator, node, operation);
    const resultTypes = operator.outputs.map((number) => types.of(tensors[number]));
    this.lines.requireRoom(
      [...operands.map(({ type }) => type), ...resultTypes].reduce((sum, { length }) => sum + length, 0),
    );

    const attributes = { ...operation.attributes, qtype: operator.code === "QUANTIZE" ? resultTypes[0] : undefined };
    for (const [index, number] of operator.intermediates.slice(0, INTERMEDIATES.length).entries()) {
      if (!operation.name.endsWith("lstm") || !isDeclared(operation, INTERMEDIATES[index])) break;
      Object.assign(attributes, { [INTERMEDIATES[index]]: types.ofIntermediate(tensors[number]) });
      this.lines.add(this.depth, `// ${this.mark(number)}. Inside node ${node}`);
    }
    const names = operator.outputs.map((number) => tensors[number].name);
    const mark = markText({ kind: "node", number: node, subgraph: this.subgraph, op: operator.name, names });
    const before = controlEdges[this.subgraph]?.get(node);
    const bound = resultsNamed(`${this.prefix}node${node}`, before ? [...resultTypes, CONTROL] : resultTypes);
    const results = bound.slice(0, resultTypes.length);
    const lead = binding(bound) + (before ? this.controlNode(before) : "");
    if (before) this.controls.set(node, bound.at(-1)!);
    this.writeOp({ ...operation, attributes }, { lead, operands, results, names, mark, where });
    for (const [index, number] of operator.outputs.entries()) {
      this.marked.add(number);
      this.define(number, results[index]);
    }
  }

  private controlNode(before: ReadonlySet<number>): string {
    const controls = [...before].sort((left, right) => left - right).flatMap((node) => this.controls.get(node) ?? []);
    return `tfl.control_node${controls.length > 0 ? `(${namesOf(controls)})` : ""} controls `;
  }

  private writeOp(operation: Operation, { lead, operands, results, names, mark, where }: Site): void {
    const { depth } = this;
    const { name, attributes, regions = [] } = operation;
    // A case's branches have no arguments, and use the rest of its operands directly.
    const passed = name === "stablehlo.case" ? operands.slice(1) : undefined;
    const own = passed ? operands.slice(0, 1) : operands;
    const part = (isProperty: boolean): Operation["attributes"] =>
      Object.fromEntries(Object.entries(attributes).filter(([key]) => isDeclared(operation, key) === isProperty));
    const start = [`${lead}"${name}"(${namesOf(own)})`, ...dictionary(part(true), " <{", "}>")];
    const end = [...dictionary(part(false), " {", "}"), ` : ${signatureOf(own, results)}${this.lines.location(names)}`];
    if (regions.length === 0) return this.lines.add(depth, start, end, ` // ${mark}`);
    for (const [index, region] of regions.entries()) {
      this.lines.add(depth, index === 0 ? [...start, ` ({ // ${mark}`] : "}, {");
      if (region && "calls" in region) this.writeCall(region.calls, where, depth);
      else if (region) this.writeHeld(region.holds, passed, where, depth);
    }
    this.lines.add(depth, "})", end);
  }

  private writeLabel(values: readonly Value[], depth: number): void {
    if (values.length > 0)
      this.lines.add(depth, `^bb0(${values.map(({ name, type }) => `${name}: ${type}`).join(", ")}):`);
  }

  private writeCall(subgraph: number, where: string, depth: number): void {
    const callee = symbolText([entryOf(this.shared.functionNames, subgraph, where, "subgraph")]);
    const { inputs, outputs } = this.shared.boundaries[subgraph];
    const values = inputs.map((type, index) => ({ name: `${this.prefix}loop${index}`, type }));
    const results = resultsNamed(`${this.prefix}called`, outputs);
    this.writeLabel(values, depth);
    this.lines.add(
      depth + 1,
      `${binding(results)}func.call ${callee}(${namesOf(values)}) : ${signatureOf(values, results)}`,
    );
    this.lines.add(depth + 1, `"tfl.yield"(${namesOf(results)}) : ${signatureOf(results, [])}`);
  }

  private writeHeld(subgraph: number, passed: readonly Value[] | undefined, where: string, depth: number): void {
    entryOf(this.shared.model.subgraphs, subgraph, where, "subgraph");
    if (depth > MOST_DEPTH) throw corrupt(`${where} holds itself, or regions that are over ${MOST_DEPTH} deep`);
    const body = new Body(this.shared, subgraph, depth + 1, `%${this.prefix.slice(1)}sub${subgraph}_`);
    const values = body.arguments();
    if (passed && passed.length < values.length) throw corrupt(`${where} has too few inputs for subgraph ${subgraph}`);
    if (!passed) this.writeLabel(values, depth);
    body.write(passed ?? values, "stablehlo.return");
  }
}

/** Where an op stands. */
interface Site {
  /** What comes before its name. */
  readonly lead: string;
  readonly operands: readonly Value[];
  readonly results: readonly Value[];
  /** Of the tensors that it gives. */
  readonly names: readonly string[];
  readonly mark: string;
  readonly where: string;
}
