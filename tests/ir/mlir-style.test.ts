import { expect, test } from "vitest";
import { runBuiltin } from "../previews/support";

const printed = (text: string) => runBuiltin({ text, pipeline: "", printsAsMlir: true }).value;

test("values are numbered, attributes sorted, and the module written out", () => {
  const text = `!t = tensor<f32>
func.func @f(%x: !t loc("x")) -> !t {
  %r = tf_executor.graph {
    %one, %c1 = tf_executor.island wraps "tf.Const"() {z, value = dense<1.0> : !t, a = 2} : () -> !t
    %two, %c2 = tf_executor.island {
      %k = "tf.Const"() {value = dense<2.0> : !t} : () -> !t
      %s = "func.call"(%k) {callee = @f} : (!t) -> !t loc("s")
      tf_executor.yield %s : !t
    }
    tf_executor.fetch %two : !t
  }
  func.return %r : !t
}`;
  expect(printed(text)).toMatchObject({
    doubt: undefined,
    text: `module {
  func.func @f(%arg0: tensor<f32>) -> tensor<f32> {
    %0 = tf_executor.graph {
      %outputs, %control = tf_executor.island wraps "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> {a = 2 : i64, z} : () -> tensor<f32>
      %outputs_0, %control_1 = tf_executor.island {
        %cst = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
        %1 = func.call @f(%cst) : (tensor<f32>) -> tensor<f32>
        tf_executor.yield %1 : tensor<f32>
      }
      tf_executor.fetch %outputs_0 : tensor<f32>
    }
    return %0 : tensor<f32>
  }
}
`,
  });
});

test("a switch and an exit of several types are written with one, as TensorFlow does", () => {
  const text = `func.func @f(%a: tensor<2xf32>, %i: tensor<i32>) {
  tf_executor.graph {
    %0:2 = "tf_executor._SwitchN"(%a, %i) {num_outs = 1} : (tensor<2xf32>, tensor<i32>) -> (tensor<*xf32>, !tf_executor.control)
    %1:2 = "tf_executor.Exit"(%a) : (tensor<2xf32>) -> (tensor<*xf32>, !tf_executor.control)
    tf_executor.fetch
  }
  return
}`;
  expect(printed(text).text).toContain("tf_executor._SwitchN %arg0, %arg1 of 1 : tensor<*xf32>\n");
  expect(printed(text).text).toContain("tf_executor.Exit %arg0 : tensor<*xf32>\n");
});

test.each([
  ["0.1 : f32", "1.000000e-01 : f32"],
  ["0.0001 : f32", "9.99999974E-5 : f32"],
  ["-3.14159265 : f32", "-3.14159274 : f32"],
  ["0.7", "0.69999999999999996 : f64"],
  ["16777216.0 : f32", "0x4B800000 : f32"],
  ["0.1 : f16", "9.997550e-02 : f16"],
  ["0x3C00 : f16", "1.000000e+00 : f16"],
  ["70000.0 : f16", "0x7C00 : f16"],
  ["0.3 : f4E2M1FN", "5.000000e-01 : f4E2M1FN"],
  ["[-1 : si1, 1 : ui1]", "[-1 : si1, 1 : ui1]"],
  ["dense<[1, 0]> : tensor<2xui1>", "dense<[true, false]> : tensor<2xui1>"],
  ["array<ui8: -1>", "array<ui8: 255>"],
  ["dense<[1, // 3\n - 2]> : tensor<2xi32>", "dense<[1, -2]> : tensor<2xi32>"],
  ["255 : i8", "-1 : i8"],
  ["1 : i1", "true"],
  ["[0x10 : i64, 2 : i32]", "[16, 2 : i32]"],
  ["dense<[[1,1]]> : tensor<1x2xi32>", "dense<1> : tensor<1x2xi32>"],
  ["dense<[[1,0]]> : tensor<1x2xi1>", "dense<[[true, false]]> : tensor<1x2xi1>"],
  ['"é\\n"', '"\\C3\\A9\\0A"'],
])("%s", (written, expected) => {
  expect(printed(`module attributes {x.a = ${written}} {}`)).toMatchObject({
    text: `module attributes {x.a = ${expected}} {\n}\n`,
    doubt: undefined,
  });
});

test.each(['"some.op"() : () -> ()', 'module attributes {x.a = dense<"0x0100"> : tensor<2xi8>} {}'])(
  "unsure of %s",
  (text) => {
    expect(printed(text).doubt).toContain("doesn't know just how MLIR prints");
  },
);
