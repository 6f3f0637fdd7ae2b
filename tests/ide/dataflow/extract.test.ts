import { expect, test } from "vitest";
import { errorsOf, expectValid } from "../../support/mlir";
import { BRANCHES, chain, LOOP, MODEL, NEXT_ITERATION, pointAt, REPLICATED, VARIABLES } from "./support";

function extracted(text: string, part: string) {
  const { dataflow, offset } = pointAt(text, part);
  return dataflow.extract(offset);
}

function valid(text: string, part: string) {
  const slice = extracted(text, part);
  expectValid(slice);
  return slice;
}

test("a value in an island keeps its graph, its island and its callee", () => {
  expect(valid(MODEL.replace("(%sum) <", "(%negated) <").replace("yield %negated,", "yield %sum,"), "%active =")).toBe(
    `module attributes {tf.versions = {producer = 1 : i32}} {
  func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
    %result_0 = tf_executor.graph {
      %result, %control = tf_executor.island {
        %negated = "tf.Neg"(%x) {device = "/GPU:0"} : (tensor<4xf32>) -> tensor<4xf32>
        %active = "tf.PartitionedCall"(%negated) <{f = @"<b>x"}> : (tensor<4xf32>) -> tensor<4xf32>
        tf_executor.yield %active : tensor<4xf32>
      }
      tf_executor.fetch %result : tensor<4xf32>
    }
    return %result_0 : tensor<4xf32>
  }
  func.func private @"<b>x"(%y: tensor<4xf32>) -> tensor<4xf32> {
    %positive = "tf.Relu"(%y) : (tensor<4xf32>) -> tensor<4xf32>
    return %positive : tensor<4xf32>
  }
}
`,
  );
});

test("an island loses the results that are not needed, and its users follow", () => {
  const slice = valid(MODEL.replace("%both#0, %both#1", "%both#1, %both#1"), "%product,");
  expect(slice).toContain('"tf.Mul"(%both#0, %both#0)');
  expect(slice).not.toContain("tf.Neg");
});

test("an op with no value is fetched by its control token", () => {
  expect(valid(MODEL, "%saved =")).toContain("tf_executor.fetch %saved : !tf_executor.control");
});

test("a value in a loop leaves it, and the loop's variables become arguments", () => {
  expect(valid(LOOP, "%scaled ="))
    .toBe(`// The stablehlo.while on line 4 is left out, so this is one round of that loop. A slice of that op keeps it.
module {
  func.func @loop(%x: tensor<f32>, %a: tensor<f32>) -> tensor<f32> {
    %scale = stablehlo.abs %x : tensor<f32>
    %scaled = stablehlo.multiply %a, %scale : tensor<f32>
    return %scaled : tensor<f32>
  }
}
`);
});

test("a loop before the value is kept whole", () => {
  expect(valid(LOOP, "%late =")).toContain("%flipped =");
});

test("a value in a replicate keeps its launch", () => {
  const slice = valid(REPLICATED, "%inner =");
  expect(slice).toContain('"tf_device.launch"() <{device = "TPU:0"}>');
  expect(slice).not.toMatch(/replicate\(|%spare/);
  expect(slice).toContain("// The tf_device.replicate on line 4 is left out, so this is one run of its region.");
});

test("blocks are put in the order in which they run", () => {
  expect(valid(BRANCHES, "%last =").match(/%\w+(?= =)/g)).toEqual(["%first", "%doubled", "%last"]);
});

test("a comment tells of branches that are left out", () => {
  expect(valid(BRANCHES, "%last =")).toContain("// The branches to the block on line 6 are left out.");
  expect(valid(BRANCHES, "%second =")).not.toContain("//");
});

test("a comment tells of a write in a later round, or with an error, that is left out", () => {
  const looped = VARIABLES.replace(
    "  %early",
    '  "tf.WhileRegion"() ({\n%p = "x.p"() : () -> tensor<i1>\n"tf.Yield"(%p) : (tensor<i1>) -> () }, {\n  %early',
  ).replace("  return %read", '"tf.Yield"() : () -> () }) {is_stateless = false} : () -> ()\n  return %x');
  expect(valid(looped, "%read =")).toContain("// The write on line 15 is left out, so a read may differ.");
  expect(valid(VARIABLES.replace("%alias, %stored", "%alias, %typo"), "%read =")).toContain("The write on line 6 is");
  expect(valid(VARIABLES, "%read =")).not.toContain("//");
});

test("a comment tells when the slice is of more than was asked for", () => {
  const text = 'func.func @f(%x: f32) {\n  "a\\0A.b"() ({\n    %y = arith.negf %x : f32\n  }) : () -> ()\n  return\n}';
  expect(valid(text, "%y =")).toContain("can't leave the a\\0A.b on line 2, so this is the slice of that op.");
});

test("a read comes with the writes before it", () => {
  expect(valid(VARIABLES, "%read =").match(/(?<="tf\.)\w+/g)).toEqual([
    "Neg",
    "Identity",
    "AssignVariableOp",
    "ReadVariableOp",
  ]);
});

test("a loop of the executor stays closed", () => {
  expect(valid(NEXT_ITERATION, "%aside,")).toContain("NextIteration.Sink");
});

test("only the aliases, resources and symbols that are needed come along", () => {
  const text = `!t = tensor<1xi8>
!unused = f32
ml_program.global private @g(dense<1> : !t) : !t
ml_program.global private @h(dense<2> : !t) : !t
func.func @f() -> !t {
  %a = arith.constant dense_resource<kept> : !t loc(#outer)
  %b = arith.constant dense_resource<dropped> : !t loc(#other)
  %c = ml_program.global_load_const @g : !t
  %d = arith.addi %a, %c : !t
  return %b : !t
}
#inner = loc("model.py":1:2)
#outer = loc("name"(#inner))
#other = loc(unknown)
{-# dialect_resources: { builtin: { dropped: "0x0100000002", kept: "0x0100000001" } } #-}`;
  const slice = valid(text, "%d =");
  for (const part of ["!t =", "private @g", "#inner =", "#outer =", 'kept: "0x0100000001"'])
    expect(slice).toContain(part);
  expect(slice).not.toMatch(/unused|@h|#other|dropped/);
});

test("a function that calls itself gives its slice another name", () => {
  const text = "func.func @f(%x: f32) -> f32 {\n  %y = call @f(%x) : (f32) -> f32\n  return %y : f32\n}";
  expect(valid(text, "%y =").match(/(?<=func.func )@\w+/g)).toEqual(["@f_slice", "@f"]);
});

test("a callee that a log leaves out is declared", () => {
  const log = `// -----// IR Dump After CSE (cse) //----- //
func.func @f(%x: f32) -> i1 {
  %y = call @gone(%x) : (f32) -> i1
  return %y : i1
}`;
  expect(valid(log, "%y =")).toContain("func.func private @gone(f32) -> i1");
});

test.each([
  ["tf.If", "is_stateless = true, then_branch = @gone, else_branch = @gone", "(tensor<i32>) -> tensor<i32>"],
  ["tf.StatelessIf", "then_branch = @gone, else_branch = @gone", "(tensor<i32>) -> tensor<i32>"],
  ["tf.StatelessCase", "branches = [@gone]", "(tensor<i32>) -> tensor<i32>"],
  ["tf.StatelessWhile", "cond = @gone, body = @step", "(tensor<i32>, tensor<i32>) -> tensor<i1>"],
  ["tf.TPUPartitionedCall", "f = @gone", "(tensor<i32>) -> tensor<i32>"],
  ["acme.call", "callee = @gone", "(tensor<i32>, tensor<i32>) -> tensor<i32>"],
])("the absent callee of %s is declared", (name, attributes, signature) => {
  const log = `// -----// IR Dump After CSE (cse) //----- //
func.func @f(%n: tensor<i32>, %x: tensor<i32>) -> tensor<i32> {
  %y = "${name}"(%n, %x) {${attributes}} : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %y : tensor<i32>
}`;
  expect(valid(log, "%y =")).toContain(`func.func private @gone${signature}`);
});

test("an exported function loses what ties it to its SavedModel, unless all of it is asked for", () => {
  const text = `module attributes {tf_saved_model.semantics} {
  func.func @f(%x: tensor<f32> {tf.device = "CPU", tf_saved_model.index_path = [0]}) attributes {tf_saved_model.exported_names = ["f"]} {
    %y = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    return
  }
}`;
  expect(valid(text, "%y =")).toContain('@f(%x: tensor<f32> {tf.device = "CPU"}) -> tensor<f32> {');
  expect(valid(text, "@f")).toContain("tf_saved_model.semantics");
});

test("a tfg graph is pruned in place", () => {
  const text = `tfg.graph #tf_type.version<producer = 1, min_consumer = 1> {
  %b, %cb = Neg(%a) name("b") : (tensor<f32>) -> (tensor<f32>)
  %a, %ca = Placeholder name("a") : () -> (tensor<f32>)
  %c, %cc = Abs(%a) name("c") : (tensor<f32>) -> (tensor<f32>)
}`;
  expect(valid(text, "%b,").match(/name\("\w"/g)).toEqual(['name("b"', 'name("a"']);
  expect(valid(text, "%b,")).not.toContain("//");
});

test("an earlier op with an error becomes an argument, and the op's own error stays", () => {
  const text = chain(4).replace("negf %1 : f32", "negf %typo : f32") + "func.func @broken( {";
  expect(valid(text, "%4 =")).toMatch(/^\/\/ The op on line 3 has an error[^]*@chain\(%2: f32\)/);
  const wrong = MODEL.replace('"tf.Neg"(%x)', '"tf.Neg"(%x, %x)');
  expect(errorsOf(extracted(wrong, "%negated ="))).toHaveLength(1);
});

test("a long chain needs no deep recursion", () => {
  expect(extracted(chain(30_000), "%30000 =").split("\n")).toHaveLength(30_006);
});

test("a callee with an error is only declared", () => {
  const slice = valid(MODEL.replace('"tf.Relu"(%y)', '"tf.Relu"(%typo)'), "%active =");
  expect(slice).toContain('// @"<b>x" has an error, so its body is left out.');
  expect(slice).toContain('func.func private @"<b>x"(tensor<4xf32>) -> tensor<4xf32>\n');
});

test("a value from broken or unknown syntax takes its type from a use", () => {
  expect(valid(chain(2).replace("negf %0 : f32", "negf %0 :"), "%2 =")).toContain("@chain(%1: f32) -> f32");
  expect(valid(chain(2).replace("arith.negf %0 : f32", "acme.make from %0"), "%1 =")).toContain("return %1 : f32");
});

test("pretty locations become ones that MLIR reads, and comment lines go", () => {
  const text = `func.func @f(%x: f32 model.py:1:2) -> f32 {
  // CHECK: negf
  %y = arith.negf %x : f32 #loc1
  return %y : f32 model.py:3:4
} model.py:1:1
#loc1 = model.py:2:3`;
  expect(valid(text, "@f")).toBe(`module {
  func.func @f(%x: f32 loc("model.py":1:2)) -> f32 {
    %y = arith.negf %x : f32 loc(#loc1)
    return %y : f32 loc("model.py":3:4)
  } loc("model.py":1:1)
}
#loc1 = loc("model.py":2:3)
`);
});
