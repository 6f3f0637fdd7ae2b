import { expect, test } from "vitest";
import { hoverText } from "../../support/hover";
import { constant, documentOf, typed } from "./support";

const summaryOf = (text: string) => documentOf(text).document.dataflow.summary();
const flopsBy = (costs) =>
  Object.fromEntries(costs.filter(({ flops }) => flops).map(({ name, flops }) => [name, flops]));
const shortfalls = ({ uncounted }) => uncounted.map(({ op, why }) => `${op} ${why}`);

const PRODUCT = 2 * 4 * 4 * 4;
const square = (name: string, operand: string) =>
  `${name} = "tf.MatMul"(${operand}, ${operand}) : (<4x4>, <4x4>) -> <4x4>`;

const MODEL = `func.func @main(%x: <4x4>) -> <4x4> {
  %a = call @layer(%x) : (<4x4>) -> <4x4>
  %b = call @layer(%a) : (<4x4>) -> <4x4>
  %c = "tf.Tanh"(%b) : (<4x4>) -> <4x4> loc("net/head/Tanh")
  return %c : <4x4>
}
func.func private @layer(%x: <4x4>) -> <4x4> {
  ${square("%p", "%x")} loc(fused["MatMul:", "net/dense/MatMul"])
  return %p : <4x4>
}
func.func private @unused(%x: <4x4>) {
  ${square("%q", "%x")}
  return
}`;

test("a call counts its callee, and a function that never runs counts only in its own row", () => {
  const summary = summaryOf(MODEL);
  expect(summary).toMatchObject({ flops: 2 * PRODUCT + 16, uncounted: [] });
  expect(summary.costByFunction.map(({ name, flops, runs }) => [name, flops, runs])).toEqual([
    ["@main", 2 * PRODUCT + 16, 1],
    ["@layer", PRODUCT, 2],
    ["@unused", PRODUCT, 0],
  ]);
  expect(flopsBy(summary.costByKind)).toEqual({ "tf.MatMul": 2 * PRODUCT, "tf.Tanh": 16 });
  expect(flopsBy(summary.costByScope)).toEqual({ net: 2 * PRODUCT + 16, "net/dense": 2 * PRODUCT, "net/head": 16 });
  expect(summary.costliest[0]).toEqual({ name: "%p", op: "tf.MatMul", flops: 2 * PRODUCT, runs: 2, line: 8 });
});

test("hover gives the cost of an op, and of a call", () => {
  expect(hoverText(typed(MODEL), "tf.MatMul")).toContain("Cost: 128 FLOPs");
  expect(hoverText(typed(MODEL), "call @layer")).toContain("Cost: 128 FLOPs");
});

test("the peak has the arguments and constants throughout, and any other value until its last use", () => {
  const model = (last: string) => `func.func @main(%x: <100>) {
  %a = "tf.Neg"(%x) : (<100>) -> <100>
  %b = "tf.Neg"(%a) : (<100>) -> <100>
  %c = "tf.AddV2"(%b, ${last}) : (<100>, <100>) -> <100>
  ${constant("%w", "1.0", "<10>")}
  return
}`;
  expect(["%b", "%a"].map((last) => summaryOf(model(last)).peakBytes)).toEqual([1240, 1640]);
  expect(summaryOf(MODEL).peakBytes).toBe(3 * 64);
});

const tfLoop = (
  start: number,
  limit: string,
  update = '"tf.AddV2"(%i, %two)',
) => `func.func @main(%x: <4x4>, %given: <i32>) {
  ${constant("%start", String(start), "<i32>")}
  ${constant("%many", "2000001", "<i32>")}
  %r:3 = "tf.While"(%start, ${limit}, %x) {cond = @cond, body = @body, is_stateless = true} : (<i32>, <i32>, <4x4>) -> (<i32>, <i32>, <4x4>)
  return
}
func.func private @cond(%i: <i32>, %n: <i32>, %x: <4x4>) -> <i1> {
  %less = "tf.Less"(%i, %n) : (<i32>, <i32>) -> <i1>
  return %less : <i1>
}
func.func private @body(%i: <i32>, %n: <i32>, %x: <4x4>) -> (<i32>, <i32>, <4x4>) {
  ${constant("%two", "2", "<i32>")}
  %next = ${update} : (<i32>, <i32>) -> <i32>
  ${square("%p", "%x")}
  return %next, %n, %p : <i32>, <i32>, <4x4>
}`;

test.each([
  [tfLoop(1, "%many"), 1_000_000],
  [tfLoop(0, "%many"), 1_000_001],
  [tfLoop(5, "%start"), 0],
])("a loop counts its trips, case %#", (text, trips) => {
  const summary = summaryOf(text);
  expect([summary.flops, summary.uncounted]).toEqual([trips * (PRODUCT + 2) + 1, []]);
});

test.each([tfLoop(0, "%given"), tfLoop(1, "%many", '"tf.Mul"(%i, %two)'), tfLoop(1, "%many", '"tf.Sub"(%i, %two)')])(
  "a loop whose trips aren't known counts once, and says so, case %#",
  (text) => {
    const summary = summaryOf(text);
    expect(summary.flops).toBe(PRODUCT + 2);
    expect(shortfalls(summary)).toEqual(["tf.While counted as one round: the trip count is unknown"]);
  },
);

test("a StableHLO loop counts its trips", () => {
  const text = `func.func @main(%x: <4x4>) {
  %zero = stablehlo.constant dense<0> : <i32>
  %r:2 = stablehlo.while(%i = %zero, %v = %x) : <i32>, <4x4>
  cond {
    %n = stablehlo.constant dense<12> : <i32>
    %less = stablehlo.compare LT, %i, %n, SIGNED : (<i32>, <i32>) -> <i1>
    stablehlo.return %less : <i1>
  } do {
    %one = stablehlo.constant dense<1> : <i32>
    %next = stablehlo.add %i, %one : <i32>
    %p = stablehlo.dot %v, %v : (<4x4>, <4x4>) -> <4x4>
    stablehlo.return %next, %p : <i32>, <4x4>
  }
  return
}`;
  expect(flopsBy(summaryOf(text).costByKind)["stablehlo.dot"]).toBe(12 * PRODUCT);
  expect(hoverText(typed(text), "stablehlo.while")).toContain("in 12 rounds");
});

test("of branches the costliest counts, and an island is the op in it", () => {
  const summary = summaryOf(`func.func @main(%c: <i1>, %x: <4x4>) {
  "tf.IfRegion"(%c) ({
    %n = "tf.Neg"(%x) : (<4x4>) -> <4x4>
    "tf.Yield"() : () -> ()
  }, {
    tf_executor.graph {
      %p:2 = tf_executor.island wraps "tf.MatMul"(%x, %x) : (<4x4>, <4x4>) -> <4x4>
      tf_executor.fetch
    }
    "tf.Yield"() : () -> ()
  }) {is_stateless = true} : (<i1>) -> ()
  return
}`);
  expect([flopsBy(summary.costByKind), summary.uncounted]).toEqual([{ "tf.MatMul": PRODUCT }, []]);
});

test("what is left uncounted is named, with why", () => {
  const summary = summaryOf(`func.func private @absent()
func.func @main(%x: <?x4>, %w: <4x4>, %any: <*>) {
  %a = "tf.MatMul"(%x, %w) : (<?x4>, <4x4>) -> <*>
  %b = "tf.Neg"(%any) : (<*>) -> <*>
  "acme.op"() : () -> ()
  call @absent() : () -> ()
  call @main(%x, %w, %any) : (<?x4>, <4x4>, <*>) -> ()
  return
}`);
  expect(summary.flops).toBe(32);
  expect(shortfalls(summary)).toEqual([
    "tf.MatMul counted with each ? as 1",
    "tf.Neg not counted: a rank is unknown",
    "acme.op not counted: the op's cost is unknown",
    "func.call not counted: the callee has no body here",
    "func.call not counted: the call is recursive",
  ]);
});

test("a chain of calls may be of any length", () => {
  const functions = Array.from(
    { length: 5000 },
    (_, at) => `func.func private @f${at}() {\ncall @f${at + 1}() : () -> ()\nreturn\n}`,
  );
  const last = `func.func private @f5000() {\n${constant("%c", "1.0", "<4x4>")}\n${square("%p", "%c")}\nreturn\n}`;
  expect(summaryOf([...functions, last].join("\n")).flops).toBe(PRODUCT);
});

test("counts stay finite, however large the sizes and however many the calls", () => {
  const huge = `<${Array(30)
    .fill(2 ** 50)
    .join("x")}>`;
  const functions = Array.from(
    { length: 1100 },
    (_, at) => `func.func private @f${at}() {\n${`call @f${at + 1}() : () -> ()\n`.repeat(2)}return\n}`,
  );
  const last = `func.func private @f1100() {
  %x = "acme.source"() : () -> ${huge}
  %n = "tf.Neg"(%x) : (${huge}) -> ${huge}
  return
}`;
  const summary = summaryOf([...functions, last].join("\n"));
  const counts = [summary, ...summary.costByKind, ...summary.costByFunction].flatMap((it) => [it.flops, it.peakBytes]);
  expect(counts.filter((count) => !Number.isFinite(count))).toEqual([]);
});

test("weights include each variable once, by its own type or by what is read from it", () => {
  const resource = "tensor<!tf_type.resource<tensor<256xf32>>>";
  const handle = `"tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> ${resource}`;
  const { weights } = summaryOf(`func.func @main(%v: tensor<!tf_type.resource>, %table: tensor<!tf_type.resource>) {
  %first = ${handle}
  %again = ${handle}
  %b = "tf.VariableV2"() {container = "", shared_name = "b", shape = #tf_type.shape<8>} : () -> tensor<8x!tf_type.f32ref>
  call @read(%v) : (tensor<!tf_type.resource>) -> ()
  return
}
func.func private @read(%p: tensor<!tf_type.resource>) {
  %0 = "tf.ReadVariableOp"(%p) : (tensor<!tf_type.resource>) -> <2>
  return
}`);
  expect(weights).toMatchObject({ constants: 0, variables: 3, bytes: 1024 + 32 + 8 });
  expect(weights.largest.map(({ name }) => name)).toEqual(["%first", "%b", "%v"]);
});
