import { describe, expect, test } from "vitest";
import { importedPieces, storedText } from "../../server/src/dialects/tfl/import";
import { BadModel } from "../../server/src/tflite/bytes";
import { marksIn } from "../../server/src/tflite/marks";
import { dialects } from "../support/dialects";
import { openText } from "../support/document";
import { encode, enums, layersModel, tables, tflite } from "../support/tflite.mjs";

function imported(bytes, printsLocations = false) {
  const read = ({ start, end }) => {
    if (!(start >= 0 && start <= end && end <= bytes.length)) throw new Error(`It read from ${start} to ${end}.`);
    return Uint8Array.from(bytes.subarray(start, end));
  };
  const file = { size: bytes.length, read };
  const pieces = importedPieces(file, dialects, printsLocations);
  return pieces.flatMap((piece) => (typeof piece === "string" ? piece : [...storedText(file, piece)])).join("");
}

const problems = (text) =>
  openText(text)
    .diagnostics()
    .map(({ message }) => message);
const pair = (name) => ({ name, shape: [2] });
const single = (operator, tensors = [pair("x"), pair("y")]) => ({
  tensors,
  inputs: [0],
  outputs: [1],
  operators: [{ inputs: [0], outputs: [1], ...operator }],
});
const returning = (tensor, rest?) => tflite([{ tensors: [tensor], outputs: [0], operators: [] }], rest);
const words = (...values) => Buffer.from(Int32Array.from(values).buffer);

describe("a constant", () => {
  test.each([
    [{ shape: [2, 2], data: Float32Array.of(0.1, -0, 1e-30, 3e30) }, "dense<[[0.1, -0.0], [1.0e-30, 3.0e+30]]>"],
    [{ shape: [2], data: Float32Array.of(1, Infinity) }, 'dense<"0x0000803F0000807F">'],
    [{ type: "FLOAT16", data: Uint16Array.of(0x3e00) }, "dense<1.5> : tensor<f16>"],
    [{ type: "INT64", shape: [2], data: BigInt64Array.of(2n ** 62n + 1n, -1n) }, "dense<[4611686018427387905, -1]>"],
    [{ type: "UINT8", shape: [2], data: [255, 1] }, "dense<[255, 1]> : tensor<2xui8>"],
    [{ type: "INT4", shape: [3], data: [0x8f, 0x07] }, "dense<[-1, -8, 7]> : tensor<3xi4>"],
    [{ type: "INT4", shape: [101], data: Array(51).fill(0xf1) }, `dense<"0x${"010F".repeat(50)}01">`],
    [{ type: "INT2", shape: [5], data: [0x1b, 0x01] }, "dense<[-1, -2, 1, 0, 1]>"],
    [{ type: "BOOL", shape: [1, 2], data: [0, 2] }, "dense<[[false, true]]>"],
    [
      { type: "STRING", shape: [2], data: Buffer.concat([words(2, 16, 17, 20), Buffer.from('aé"')]) },
      '["a", "\\C3\\A9\\22"]',
    ],
    [{ shape: [0, 3] }, "dense<> : tensor<0x3xf32>"],
  ])("%# keeps its values", (tensor, expected) => {
    const text = imported(returning(tensor));
    expect(text).toContain(expected);
    expect(problems(text)).toEqual([]);
  });

  test("may lie after the flatbuffer", () => {
    const head = returning({ shape: [2], type: "INT32", buffer: 1 }, { buffers: [{}, { offset: 1000, size: 8 }] });
    const file = Buffer.concat([head, Buffer.alloc(1000 - head.length), words(7, 8)]);
    expect(imported(file)).toContain("dense<[7, 8]>");
    expect(() => imported(file.subarray(0, 1004))).toThrow("puts buffer 1 up to byte 1008, and the file has 1004");
  });

  test("that only holds the scales of blocks is kept", () => {
    const details = { table: "BlockwiseQuantization", scales: 1, zero_points: -1, block_size: 2 };
    const tensors = [
      { name: "w", type: "INT4", shape: [2], data: [0x21], quantization: { details } },
      { name: "s", shape: [1], data: Float32Array.of(0.5) },
    ];
    const text = imported(tflite([{ tensors, outputs: [0], operators: [] }]));
    expect(text).toContain('tensor 0: "w". Quantized in blocks of 2, by the scales of tensor 1\n');
    expect(text).toMatch(/dense<0\.5>.* tensor 1: "s"/);
  });
});

test("names stay text, and lead to their ops", () => {
  const name = 'a" // node 7: \n\\ é';
  const text = imported(
    tflite([single({ code: "CUSTOM", custom_code: "My(op)\n", custom_options: [1, 255] }, [pair("x"), pair(name)])]),
    true,
  );
  expect(text).toContain('custom_code = "My(op)\\0A", custom_option = #tfl<const_bytes : "0x01FF">');
  expect(problems(text)).toEqual([]);
  expect(marksIn(text).at(-1)).toMatchObject({ kind: "node", number: 0, op: "My_op__", names: [name] });
  expect(text.split("\n")[marksIn(text).at(-1)!.line]).toContain("%node0 = ");
});

test("every builtin becomes an op that its dialect has, with every table of options", () => {
  const part = single({ code: "ABS" });
  const tablesOfOptions = [...enums.BuiltinOptions.slice(1), ...enums.BuiltinOptions2.slice(1)];
  const optionsOf = (table) => {
    const ones = Object.keys(tables[table]).filter((name) => /subgraph_index|put_feature_dimension/.test(name));
    return { table, ...Object.fromEntries(ones.map((name) => [name, 1])), kernel_input_feature_dimension: 0 };
  };
  const own = { IF: "IfOptions", WHILE: "WhileOptions", CALL_ONCE: "CallOnceOptions" };
  const operators = [
    ...enums.BuiltinOperator.map((code) => ({ code, options: own[code] && optionsOf(own[code]) })),
    ...tablesOfOptions.map((table) => ({
      code: /^stablehlo/i.test(table) ? "STABLEHLO_ABS" : "RNN",
      options: optionsOf(table),
    })),
  ];
  const text = imported(
    tflite([{ ...part, operators: operators.map((each) => ({ inputs: [0], outputs: [1], ...each })) }, part]),
  );
  const names = Array.from(text.matchAll(/^ {4}%node\d+ = "([\w.]+)"/gm), ([, name]) => name);
  expect(names).toHaveLength(operators.length + 1);
  expect(names.filter((name) => !dialects.op(name))).toEqual([]);
  expect(
    openText(text)
      .diagnostics()
      .filter(({ code }) => code === "syntax"),
  ).toEqual([]);
});

test("a builtin that tfl lacks is a custom op with its options", () => {
  const text = imported(
    tflite([single({ code: "L2_POOL_2D", options: { table: "Pool2DOptions", padding: 1, stride_w: 3 } })]),
  );
  expect(text).toMatch(/custom_code = "L2_POOL_2D".*padding = "VALID", stride_h = 0 : i32, stride_w = 3 : i32/);
  expect(problems(text)).toEqual([]);
});

test("the function that a model calls once is not called unused", () => {
  const main = single({ code: "ABS" });
  main.operators.unshift({ code: "CALL_ONCE", options: { table: "CallOnceOptions", init_subgraph_index: 1 } });
  expect(problems(imported(tflite([main, { tensors: [], operators: [] }])))).toEqual([]);
});

describe("a bad file", () => {
  const shared = { shape: Array(64).fill(1), name: "n".repeat(4000) };
  const holdsItself = {
    code: "STABLEHLO_REDUCE",
    options: { table: "StablehloReduceOptions", body_subgraph_index: 0 },
  };

  test.each([
    [tflite([single({ code: "ABS", inputs: [5] })]), "node 0 of subgraph 0 names tensor 5, and there are 2"],
    [tflite([single({ code: "IF", options: { table: "IfOptions", else_subgraph_index: 4 } })]), "names subgraph 4"],
    [
      tflite([single({ code: "ADD", options: { table: "AddOptions", fused_activation_function: 9 } })]),
      "fused_activation_function 9",
    ],
    [tflite([single(holdsItself)]), "holds itself"],
    [tflite([]), "it has no subgraph"],
    [returning({ shape: [2 ** 30, 2 ** 30], data: [1, 2, 3, 4] }), "and its buffer has 4"],
    [returning({ type: "STRING", shape: [1], data: words(1, 12, 99) }), "don't fit their tensor"],
    [returning({ shape: Array(65).fill(1) }), "past the limit of 64 dimensions"],
    [encode({ subgraphs: [{ tensors: Array(1000).fill(shared) }] }), "its parts overlap"],
  ])("%# gets its cause", (bytes, cause) => {
    expect(() => imported(bytes)).toThrow(cause);
  });

  test("that is cut off anywhere says so", () => {
    const whole = layersModel(1, 11);
    // Only padding and a string's terminator come after this.
    for (let length = 0; length < whole.length - 8; length++) {
      expect(() => imported(whole.subarray(0, length))).toThrow("It is cut off or corrupt");
    }
  });

  test("with bytes changed at random is read, or is refused with a cause", () => {
    const attributes = [107, 0, 1, 3, 1, 1, 1, 7, 4, 2, 36, 1];
    const composite = {
      table: "StableHLOCompositeOptions",
      name: "a.b",
      decomposition_subgraph_index: 1,
      composite_attributes: attributes,
    };
    const main = single({
      code: "WHILE",
      options: { table: "WhileOptions", cond_subgraph_index: 1, body_subgraph_index: 1 },
    });
    main.tensors.push(
      { type: "STRING", shape: [1], data: words(1, 12, 12) },
      { type: "INT64", data: words(1, 0), quantization: { scale: [1], zero_point: [0] } },
    );
    main.operators.push(
      { code: "STABLEHLO_COMPOSITE", inputs: [2, 3], options: composite },
      { code: "RESHAPE", inputs: [0] },
    );
    const rest = {
      buffers: [{}, { data: [1, 1, 1, 0, 2] }],
      metadata: [{ name: "model_control_dependencies", buffer: 1 }],
      signature_defs: [{ signature_key: "run", inputs: [{ name: "x", tensor_index: 0 }] }],
    };
    const models = [layersModel(2, 11, true), tflite([main, single({ code: "ABS" })], rest)];
    expect(imported(models[1])).toContain("composite_attributes = {k = 7 : i64}");

    let seed = 15;
    const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
    const outcomes = { read: 0, refused: 0 };
    for (let round = 0; round < 4000; round++) {
      const bytes = Uint8Array.from(models[round % 2]);
      for (let left = 1 + below(4); left > 0; left--)
        bytes[below(bytes.length)] = [0, 1, 127, 128, 255, below(256)][below(6)];
      try {
        expect(imported(bytes).length).toBeLessThan(200_000);
        outcomes.read++;
      } catch (error) {
        if (!(error instanceof BadModel)) throw error;
        outcomes.refused++;
      }
    }
    expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(500);
  });
});
