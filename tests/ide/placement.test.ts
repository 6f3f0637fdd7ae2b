import { describe, expect, test } from "vitest";
import { hoverText } from "../support/hover";
import { generic, inFunction } from "../support/mlir";

const op = (attributes = "") => `"tf.NoOp"() {${attributes}} : () -> ()`;
const within = (name, attributes, body) =>
  `"tf_device.${name}"() ({\n${body}\ntf_device.return\n}) {${attributes}} : () -> ()`;
const onTpu = (body) => within("cluster", 'device = "TPU"', body);

test.each([
  [op('device = "/GPU:0"'), "/GPU:0, from its device"],
  [op('tac.device = "DSP"'), "DSP, from its tac.device"],
  [op('_mlir_device = "/GPU:0", _mlir_assigned_device = "/CPU:0"'), "/CPU:0, from its _mlir_assigned_device"],
  [within("launch", 'device = "a"', op('device = ""')), "a, from device of the tf_device.launch on line 1"],
  [onTpu(within("launch", 'device = "b"', op())), "b, from device of the tf_device.launch on line 2"],
  [onTpu(within("cluster", "", op())), "TPU, from device of the tf_device.cluster on line 1"],
  [onTpu(op('_xla_outside_compilation = "0"')), "host, from its _xla_outside_compilation"],
  [`func.func @f() attributes {tac.device = "GPU"} {\n${op()}\nreturn\n}`, expect.stringMatching(/^GPU, .* func.func/)],
  [op('device = ""'), undefined],
  [`"tf.IfRegion"() ({\n${op()}\n}) {device = "a"} : () -> ()`, undefined],
])("%s runs on %s", (text, device) => {
  expect(/Device: (.*)/.exec(hoverText(text, "tf.NoOp")!)?.[1]).toEqual(device);
});

test("a replicate's alias is a device in each replica", () => {
  const text = `tf_device.replicate {n = 2 : i32, devices = {CORE = ["/TPU:0", "/TPU:1"]}} {
    ${within("launch", 'device = "CORE"', op())}
  }`;
  expect(hoverText(text, "tf.NoOp")).toContain("- replica 0: /TPU:0\n- replica 1: /TPU:1");
});

const annotated = (attribute) => generic("tf.Neg", ["tensor<8x5xf32>"], ["tensor<8x5xf32>"], attribute);

test("a value of an island around one op has that op's device", () => {
  const text = `tf_executor.graph {
    %out, %done = tf_executor.island {
      %own = "x.y"() {device = "/GPU:1"} : () -> tensor<f32>
      tf_executor.yield %own : tensor<f32>
    }
  }`;
  expect(hoverText(text, "%out")).toContain("Device: /GPU:1");
  expect(hoverText(text.replace("yield %own", "yield %other"), "%out")).not.toContain("Device");
});

describe("a sharding of Shardy", () => {
  const MESH = 'sdy.mesh @m = <["x"=2, "y"=4]>\n';
  test.each([
    [
      '<@m, [{"x", "y"}, {}]>',
      'dimension 0 split 8 ways along "x", "y"; each device holds tensor<1x5xf32>, 20 bytes\nMesh: x=2 × y=4, 8 devices',
    ],
    [
      '<@m, [{"y":(1)2, ?}p1, {?}]>',
      'dimension 0 split 2 ways along "y":(1)2 and open to more, dimension 1 open to splitting',
    ],
    ['<@m, [{}, {}], replicated={"x"}, unreduced={"y"}>', 'not split, partial results along "y"'],
    ['<mesh<["a"=2]>, [{}, {"a"}]>', 'dimension 1 split 2 ways along "a"; each device holds tensor<8x3xf32>, 96 bytes'],
    ['<@absent, [{"x"}, {}]>', 'dimension 0 split along "x"'],
  ])("%s is decoded", (sharding, words) => {
    const text = MESH + annotated(`sdy.sharding = #sdy.sharding_per_value<[${sharding}]>`);
    for (const part of ["tf.Neg", "#sdy."]) expect(hoverText(text, part)).toContain(`Sharding: ${words}`);
  });

  test("is that of the argument, or of the one result", () => {
    const text = `${MESH}func.func @f(%a: tensor<8xf32> {sdy.sharding = #sdy.sharding<@m, [{"y"}]>}) {
      %b, %c = "x.y"() {sdy.sharding = #sdy.sharding_per_value<[<@m, [{}]>, <@m, [{"x"}]>]>} : () -> (f32, tensor<8xf32>)
    }`;
    expect(hoverText(text, "%a")).toContain("each device holds tensor<2xf32>, 8 bytes");
    expect(hoverText(text, "%c")).toContain("each device holds tensor<4xf32>, 16 bytes");
    expect(hoverText(text, "x.y")).toContain("- value 0: not split\n- value 1: dimension 0 split 2 ways");
  });
});

describe("a sharding", () => {
  test.each([
    ["{replicated}", String.raw`\08\00`, "replicated: each device has all of it"],
    ["{manual}", String.raw`\08\04`, "manual"],
    ["{unreduced}", String.raw`\08\06`, "unreduced"],
    ["{maximal device=200}", String.raw`\08\01\1A\01\01\22\02\C8\01`, "all of it on device 200"],
    [
      String.raw`{devices=[1,2]1,0 metadata={op_name=\22a\22}}`,
      String.raw`\08\03\1A\02\01\02\22\02\01\00`,
      "dimension 1 split 2 ways; each device holds tensor<8x3xf32>, 96 bytes; on devices 1, 0",
    ],
    [
      "{devices=[2,1,3]<=[3,2]T(1,0) last_tile_dim_replicate}",
      String.raw`\08\03\1A\03\02\01\030\01J\02\03\02R\02\01\00`,
      "dimension 0 split 2 ways, replicated across 3 devices; each device holds tensor<4x5xf32>, 80 bytes; on devices 0, 2, 4, 1, 3, 5",
    ],
    [
      "{devices=[1,1,2]<=[2] last_tile_dims={manual}}",
      String.raw`\08\03\1A\03\01\01\02\22\02\00\01B\01\04`,
      "not split, manual across 2 devices",
    ],
    [
      "{{replicated}, /*index=1*/{maximal device=1}}",
      String.raw`\08\02*\00*\08\08\01\1A\01\01\22\01\01`,
      "a tuple of 2 parts\n- part 0: replicated: each device has all of it\n- part 1: all of it on device 1",
    ],
  ])("%s reads the same as text and as a message", (text, message, words) => {
    for (const part of ["tf.Neg", "mhlo.sharding"])
      expect(hoverText(annotated(`mhlo.sharding = "${text}"`), part)).toContain(`Sharding: ${words}`);
    expect(hoverText(annotated(`_XlaSharding = "${message}"`), message)).toContain(`Sharding: ${words}`);
  });

  test.each([
    String.raw`\01\02\03`,
    String.raw`\08\03\1A\7F`,
    "words",
    "{devices=[2,2]0,1}",
    "{devices=[2]<=[9999999999]}",
  ])("%s is none, and nothing is said", (value) =>
    expect(hoverText(annotated(`_XlaSharding = "${value}"`), "_Xla")).toBeUndefined(),
  );

  test("of an argument shows on the argument", () => {
    const text = inFunction(["tensor<2xi1>", 'tensor<?x6xf32> {mhlo.sharding = "{devices=[1,2]<=[2]}"}'], "");
    for (const part of ["%b", "devices"]) expect(hoverText(text, part)).toContain("each device holds tensor<?x3xf32>");
  });
});

test.each([
  [
    '_layout = ["sharding_specs:x,unsharded, mesh:|x=4,y=2|*TPU"]',
    "Layout: sharded; each device holds tensor<2x5xf32>, 40 bytes\n- dimension 0: split 4 ways along x\n- dimension 1: whole on each device",
  ],
  [
    "layout = #dtensor.layout<sharding_specs:unsharded,unsharded, mesh:m|x=2|0,1|0,1|/job:a/device:CPU:0,/job:a/device:CPU:1>",
    "Layout: replicated: each device has all of it\n\nMesh: m: x=2, 2 CPU devices",
  ],
  ['_mesh = "|x=4,y=2|*TPU"', "Mesh: x=4 × y=2, 8 TPU devices"],
  ['_layout = ["maximal:true, mesh:/job:a/device:CPU:0"]', "Mesh: the one device /job:a/device:CPU:0"],
])("DTensor's %s is decoded", (attribute, words) => {
  for (const part of ["tf.Neg", attribute]) expect(hoverText(annotated(attribute), part)).toContain(words);
});
