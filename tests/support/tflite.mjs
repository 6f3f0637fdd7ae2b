// Writes .tflite files from plain objects that have the schema's names. Benchmarks use it too.
import { readFileSync } from "node:fs";
import { Builder } from "flatbuffers";

export const { enums, tables } = JSON.parse(
  readFileSync(new URL("../../server/src/tflite/schema.json", import.meta.url), "utf8"),
);

const ARRAYS = {
  bool: Uint8Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
  float32: Float32Array,
};
const ADDERS = { bool: "Int8", int8: "Int8", uint8: "Int8", int32: "Int32", uint32: "Int32", float32: "Float32" };
const UNIONS = {
  details: "QuantizationDetails",
  builtin_options: "BuiltinOptions",
  builtin_options2: "BuiltinOptions2",
};

function writeVector(builder, element, values) {
  if (element in tables) {
    const offsets = values.map((value) => write(builder, element, value));
    builder.startVector(4, offsets.length, 4);
    for (const offset of offsets.reverse()) builder.addOffset(offset);
    return builder.endVector();
  }
  const array = ArrayBuffer.isView(values)
    ? values
    : ARRAYS[element].from(element === "int64" ? values.map(BigInt) : values);
  const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  const start = builder.createByteVector(bytes);
  const buffer = builder.dataBuffer();
  buffer.writeInt32(buffer.capacity() - start, bytes.length / ARRAYS[element].BYTES_PER_ELEMENT);
  return start;
}

/** A union's value says which `table` it is. An object that comes again is shared. */
function write(builder, type, value) {
  if (type === "string") return builder.createString(value);
  if (type.startsWith("[")) return writeVector(builder, type.slice(1, -1), value);
  if (builder.written.has(value)) return builder.written.get(value);
  const given = { ...value };
  for (const [name, cases] of Object.entries(UNIONS))
    if (given[name]) given[`${name}_type`] = enums[cases].indexOf(given[name].table);
  const fields = Object.entries(tables[type === "union" ? value.table : type]).filter(
    ([name]) => given[name] !== undefined,
  );
  const adds = fields.map(([name, [number, fieldType]]) => {
    if (fieldType in ADDERS) return () => builder[`addField${ADDERS[fieldType]}`](number, Number(given[name]), null);
    if (/^u?int64/.test(fieldType)) return () => builder.addFieldInt64(number, BigInt(given[name]), null);
    const offset = write(builder, fieldType, given[name]);
    return () => builder.addFieldOffset(number, offset, 0);
  });
  builder.startObject(32);
  for (const add of adds) add();
  builder.written.set(value, builder.endObject());
  return builder.written.get(value);
}

export function encode(model) {
  const builder = Object.assign(new Builder(), { written: new Map() });
  builder.finish(write(builder, "Model", model), "TFL3");
  return builder.asUint8Array();
}

/** A tensor may have its `data` and the name of its `type`, and an operator its `code` and its `options`. */
export function tflite(subgraphs, rest = {}) {
  const [buffers, operator_codes] = [rest.buffers ?? [{}], []];
  const tensorOf = ({ type = "FLOAT32", data, ...tensor }) => ({
    type: enums.TensorType.indexOf(type),
    buffer: data && buffers.push({ data }) - 1,
    ...tensor,
  });
  const operatorOf = ({ code, custom_code, options, ...operator }) => ({
    opcode_index: operator_codes.push({ builtin_code: enums.BuiltinOperator.indexOf(code), custom_code }) - 1,
    [enums.BuiltinOptions.includes(options?.table) ? "builtin_options" : "builtin_options2"]: options,
    ...operator,
  });
  const graphs = subgraphs.map((graph) => ({
    ...graph,
    tensors: graph.tensors.map(tensorOf),
    operators: graph.operators.map(operatorOf),
  }));
  return encode({ version: 3, ...rest, subgraphs: graphs, buffers, operator_codes });
}

/** Layers of a product and a sum, in 8 bits. Each has `width` squared bytes of weights, from -100 to 100. */
export function layersModel(layers, width, isPerAxis = false) {
  const scaled = (scale) => ({ type: "INT8", quantization: { scale, zero_point: scale.map(() => 0) } });
  const activation = (name) => ({ name, shape: [1, width], ...scaled([0.5]) });
  const data = Int8Array.from({ length: width * width }, (_, index) => (index % 201) - 100);
  const [tensors, operators] = [[activation("input")], []];
  for (let layer = 0; layer < layers; layer++) {
    const scales = Array.from(
      { length: isPerAxis ? width : 1 },
      (_, row) => 0.25 + (layer * width + row) * (isPerAxis ? 1e-6 : 0),
    );
    const weights = { name: `weights${layer}`, shape: [width, width], data, ...scaled(scales) };
    const input = tensors.push(weights, activation(`product${layer}`), activation(`sum${layer}`)) - 4;
    operators.push(
      {
        code: "FULLY_CONNECTED",
        inputs: [input, input + 1],
        outputs: [input + 2],
        options: { table: "FullyConnectedOptions" },
      },
      { code: "ADD", inputs: [input, input + 2], outputs: [input + 3], options: { table: "AddOptions" } },
    );
  }
  return tflite([{ tensors, operators, inputs: [0], outputs: [tensors.length - 1] }]);
}
