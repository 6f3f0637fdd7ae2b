import { expect, test } from "vitest";
import { withoutPausing } from "../../../server/src/text/work";
import { mlirTf } from "../../support/cli";
import { hoverText } from "../../support/hover";
import { constant, documentOf, typed } from "./support";

/** For each unknown size of %out, the names on its chain and its cause. */
function why(short: string) {
  const { text, document } = documentOf(short);
  const losses = withoutPausing(document.shapes.explain(text.indexOf("%out") + 1));
  return losses.map(({ chain, cause }) => [chain.map(({ name }) => name).join(" "), cause]);
}

const FILTER = `func.func @main(%x: <8x4>, %keep: <8xi1>) {
  ${constant("%axis", "0", "<i32>")}
  %where = "tf.Where"(%keep) : (<8xi1>) -> <?x1xi64>
  %rows = "tf.Squeeze"(%where) {squeeze_dims = [1]} : (<?x1xi64>) -> <?xi64>
  %kept = "tf.GatherV2"(%x, %rows, %axis) : (<8x4>, <?xi64>, <i32>) -> <?x4>
  %out = "tf.Tanh"(%kept) : (<?x4>) -> <?x4>
  return
}`;

test("a size that depends on the data is traced to the op that makes it", () => {
  expect(why(FILTER)).toEqual([
    ["%out %kept %rows %where", "It depends on the data, so only running tf.Where tells it."],
  ]);
  expect(hoverText(typed(FILTER), "%out")).toContain("Lost dimension 0: on line 3. It depends on the data");
});

test("each size has a chain of its own", () =>
  expect(
    why(`func.func @main(%x: <?x3>, %w: <3x5>) {
  %n = "tf.Neg"(%w) : (<3x5>) -> <3x?>
  %out = "tf.MatMul"(%x, %n) : (<?x3>, <3x?>) -> <?x?>
  return
}`),
  ).toEqual([
    ["%out %x", "It is left open by the type of %x, an argument of @main."],
    ["%out %n", "The operands of tf.Neg imply tensor<3x5xf32>, but its result type leaves that out."],
  ]));

test("a size is followed through the ops that compute a shape", () =>
  expect(
    why(`func.func @main(%x: <3x?>, %zero: <f32>) {
  %shape = "tf.Shape"(%x) : (<3x?>) -> <2xi32>
  %out = "tf.Fill"(%shape, %zero) : (<2xi32>, <f32>) -> <3x?>
  return
}`),
  ).toEqual([["%out %shape %x", expect.stringContaining("%x, an argument")]]));

test("it leaves a callee by the call through which it came in", () =>
  expect(
    why(`func.func @main(%x: <?>, %y: <?>) {
  %other = call @g(%x) : (<?>) -> <?>
  %out = call @g(%y) : (<?>) -> <?>
  return
}
func.func private @g(%p: <?>) -> <?> {
  %n = "tf.Neg"(%p) : (<?>) -> <?>
  return %n : <?>
}`),
  ).toEqual([["%out %n %p %y", expect.stringContaining("%y, an argument of @main")]]));

test("it is lost where two branches meet", () =>
  expect(
    why(`func.func @main(%c: <i1>, %x: <2>, %y: <3>) {
  %out = "tf.IfRegion"(%c) ({
    "tf.Yield"(%x) : (<2>) -> ()
  }, {
    "tf.Yield"(%y) : (<3>) -> ()
  }) {is_stateless = true} : (<i1>) -> <?>
  return
}`),
  ).toEqual([["%out", "tf.IfRegion may get tensor<2xf32> or tensor<3xf32> here, and its type allows both."]]));

const loop = (step: string) => `func.func @main(%x: <2>) {
  %out = "tf.While"(%x) {cond = @cond, body = @body, is_stateless = true, shape_invariant} : (<2>) -> <?>
  return
}
func.func private @cond(<?>) -> <i1>
func.func private @body(%p: <?>) -> <?> {
  ${step}
  return %next : <?>
}`;

test("it is lost at a loop that carries or changes it, or else within the loop", () => {
  expect(why(loop('%next = "tf.Neg"(%p) : (<?>) -> <?>'))).toEqual([
    ["%out", "tf.While always gets tensor<2xf32> here, but its type leaves that out."],
  ]);
  const doubling = `${constant("%axis", "0", "<i32>")}\n%next = "tf.ConcatV2"(%p, %p, %axis) : (<?>, <?>, <i32>) -> <?>`;
  const changed = "tf.While starts from tensor<2xf32>, and each round of the loop may change it.";
  expect(why(loop(doubling))).toEqual([["%out", changed]]);
  expect(hoverText(typed(loop(doubling)), "%next")).toContain(changed);
  expect(why(loop('%next, %at = "tf.Unique"(%p) : (<?>) -> (<?>, <?xi32>)'))).toEqual([
    ["%out %next", expect.stringContaining("running tf.Unique")],
  ]);
});

test("a rank is traced too, and an op that isn't known ends the chain", () =>
  expect(
    why(`func.func @main() {
  tf_executor.graph {
    %a, %c = tf_executor.island wraps "acme.source"() : () -> <*>
    %out, %d = tf_executor.island wraps "tf.Neg"(%a) : (<*>) -> <*>
    tf_executor.fetch
  }
  return
}`),
  ).toEqual([["%out %a", "It is left open by acme.source, and mlir-tf can't tell how that op gets the rank."]]));

test("a size that a variable or a list leaves open is traced to its handle", () => {
  const [variable, list] = ["resource", "variant"].map((kind) => `tensor<!tf_type.${kind}<tensor<?x8xf32>>>`);
  expect(
    why(`func.func @main(%v: ${variable}) {
  %same = "tf.Identity"(%v) : (${variable}) -> ${variable}
  %out = "tf.ReadVariableOp"(%same) : (${variable}) -> <?x8>
  return
}`),
  ).toEqual([["%out %same %v", "It is left open by the type of %v, an argument of @main."]]);
  expect(
    why(`func.func @main(%n: <i32>) {
  ${constant("%shape", "[-1, 8]", "<2xi32>")}
  %list = "tf.TensorListReserve"(%shape, %n) : (<2xi32>, <i32>) -> ${list}
  %out = "tf.TensorListGetItem"(%list, %n, %shape) : (${list}, <i32>, <2xi32>) -> <?x8>
  return
}`),
  ).toEqual([["%out %list", expect.stringContaining("list that tf.TensorListReserve gives")]]);
});

test("a * is explained, and then each ? of the type that is inferred for it", () =>
  expect(
    why(`func.func @main(%x: <?x8>) {
  ${constant("%shape", "[-1, 4]", "<2xi32>")}
  %out = "tf.Reshape"(%x, %shape) : (<?x8>, <2xi32>) -> <*>
  return
}`),
  ).toEqual([
    ["%out", expect.stringContaining("imply tensor<?x4xf32>")],
    ["%out %x", expect.stringContaining("%x, an argument")],
  ]));

test("a type that only leaves a size out is not blamed for one that can't be inferred", () =>
  expect(
    why(`func.func @main(%c: <i1>, %x: <2>, %y: <3>) {
  %a = "tf.Neg"(%x) : (<2>) -> <?>
  %out = "tf.IfRegion"(%c) ({
    "tf.Yield"(%a) : (<?>) -> ()
  }, {
    "tf.Yield"(%y) : (<3>) -> ()
  }) {is_stateless = true} : (<i1>) -> <?>
  return
}`),
  ).toEqual([["%out", expect.stringContaining("tensor<2xf32> or tensor<3xf32>")]]));

test("the command prints the chain as places", () => {
  expect(mlirTf(["why", "-:6"], typed(FILTER))).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(
      /^Dimension 0 of %out is lost on line 3\.[^]*-:3:12: dimension 0 of %where \(tf.Where\)/,
    ),
  });
  const [{ chain }] = JSON.parse(mlirTf(["why", "-:6", "--format=json"], typed(FILTER)).stdout);
  expect(chain.map(({ line }) => line)).toEqual([6, 5, 4, 3]);
  expect(mlirTf(["why", "-:2"], typed(FILTER)).stdout).toBe("Its type has no ? and no *.\n");
  expect(mlirTf(["why", "-:7"], typed(FILTER))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no value"),
  });
});
