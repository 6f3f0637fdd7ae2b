// What Apply writes beside the pass's own work, and that the preview shows all of that.
import { describe, expect, test } from "vitest";
import { PreviewService } from "../../server/src/previews/preview-service";
import { mlirOpt, tensorFlowPython } from "../support/requirements";
import { enginesWith, NEVER, SLOW, valueOf } from "../engines/support";
import { ON_THIS_THREAD } from "../previews/support";
import { changedLines } from "./support";

const service = new PreviewService(ON_THIS_THREAD);
const T = "tensor<2xf32>";
const VERSIONS = "module attributes {tf.versions = {producer = 100 : i32}}";

function previewsOn({ choose }: ReturnType<typeof enginesWith>) {
  return async (text: string, pipeline: string, at = "@f") =>
    valueOf(
      (await service.preview(await choose(pipeline), { text, pipeline, offset: text.indexOf(at) }, NEVER)).outcome,
    );
}

describe("on the built-in engine", () => {
  const preview = previewsOn(enginesWith({ engine: "builtin" }));
  const twice = (first: string, second: string) =>
    `func.func @f(%x: i32) -> (i32, i32) {\n  %a = arith.addi %x, %x : i32${first}\n  %b = arith.addi %x, %x : i32${second}\n  return %a, %b : i32, i32\n}\n`;

  test.each([
    [" ", ""],
    ["", "\t "],
  ])("blanks at the end of a line stay with it: %j %j", async (first, second) => {
    expect(changedLines(await preview(twice(first, second), "cse")).join()).not.toContain("%a =");
  });

  test("the comment of a removed op stays where the op was", async () => {
    expect((await preview(twice(" // one", " // two"), "cse")).result).toContain("i32 // one\n  // two\n  return");
  });

  test("a comment after the last function stays with it", async () => {
    const text = `func.func @f() {\n  "tf_device.cluster"() ({\n    tf_device.return\n  }) : () -> ()\n  return\n} // of f\n`;
    expect((await preview(text, "tf-device-cluster-outlining")).result).toContain(
      "} // of f\nfunc.func private @_func",
    );
  });

  test("a removed global shows in the preview of a function, and another function doesn't", async () => {
    const global = "ml_program.global private @scale(1 : i32) : i32";
    const text = `${global}\n// Of g.\nfunc.func private @g() {\n  return\n}\n${twice("", "")}`;
    const comparison = await preview(text, "symbol-dce");
    expect(changedLines(comparison)).toEqual([`-${global}`]);
    expect(comparison.removed).toEqual([{ name: "ml_program.global", count: 1 }]);
    expect(comparison.result.slice(comparison.subjectOffset)).toBe(twice("", ""));
  });
});

describe.skipIf(!tensorFlowPython)("on TensorFlow", SLOW, () => {
  const preview = previewsOn(enginesWith({ engine: "tensorflow", python: tensorFlowPython }));

  test("a changed signature and a changed op keep their lines and comments", async () => {
    const text = `${VERSIONS} {
  func.func @f(
      %left: ${T},  // first
      %right: ${T}  // second
  ) -> tensor<*xf32> {  // opening
    %sum = "tf.AddV2"(%left,   // one
                      %right)  // other
        {_a = 1, // inside
         _b = 2} : (${T}, ${T}) -> tensor<*xf32>
    return %sum : tensor<*xf32>
  }
}
`;
    expect((await preview(text, "tf-shape-inference")).result).toBe(text.replaceAll("*", "2"));
  });

  test("aliases stay in a changed signature and in an op that replaces another", async () => {
    const text = `!t = ${T}
#note = [1.5]
${VERSIONS} {
  func.func @f(%x: !t {my.note = 1 : i64}) -> tensor<*xf32> {
    %sum = "tf.Add"(%x, %x) {_note = #note} : (!t, !t) -> tensor<*xf32>
    return %sum : tensor<*xf32>
  }
}
`;
    const { result } = await preview(text, "tf-shape-inference,canonicalize");
    expect(result).toContain("@f(%x: !t {my.note = 1 : i64}) -> !t {");
    expect(result).toContain('%sum = "tf.AddV2"(%x, %x) {_note = #note} : (!t, !t) -> !t');
  });

  test("an op that is rewritten keeps its name and comment when the op after it goes", async () => {
    const text = `func.func @f(%x: ${T}) -> ${T} {
  %sum = "tf.Add"(%x, %x) : (${T}, ${T}) -> ${T} // of the sum
  %same = "tf.Cast"(%sum) : (${T}) -> ${T} // of the cast
  %sine = "tf.Sin"(%same) : (${T}) -> ${T}
  return %sine : ${T}
}
`;
    expect((await preview(text, "canonicalize")).result).toBe(
      text
        .replace("tf.Add", "tf.AddV2")
        .replace(/%same = .* \/\//, "//")
        .replace("%same", "%sum"),
    );
  });

  test("a global that changes and an attribute of the module show", async () => {
    const text = `module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {sym_name = "w", type = ${T}, value = dense<1.0> : ${T}, is_mutable} : () -> ()
  func.func @f(%w: tensor<!tf_type.resource<${T}>> {tf_saved_model.bound_input = @w}) attributes {tf_saved_model.exported_names = ["f"]} {
    %0 = "tf.ReadVariableOp"(%w) : (tensor<!tf_type.resource<${T}>>) -> ${T}
    return
  }
}
`;
    const changed = changedLines(await preview(text, "tf-saved-model-optimize-global-tensors"));
    expect(changed.map((line) => [line[0], line.includes("is_mutable")])).toEqual([
      ["-", true],
      ["+", false],
    ]);
    const stripped = await preview(`${VERSIONS} {\n  func.func @f() {\n    return\n  }\n}\n`, "tf-strip-tf-attributes");
    expect(changedLines(stripped)).toEqual([`-${VERSIONS} {`, "+module {"]);
  });
});

describe.skipIf(!mlirOpt)("on mlir-opt", SLOW, () => {
  const preview = previewsOn(enginesWith({ engine: mlirOpt }));
  const marked = (first: string, last: string) => `// Above.
func.func @f(%x: i32) -> i32 {
  %a = arith.addi %x, %x {mark = ${first}} : i32 // unused
  // Between.
  %b = arith.muli %x, %x {mark = ${last}} : i32
  return %b : i32 // last
}
`;

  test.each([
    ['"distinct[0]"', '"distinct[1]"'],
    ["1", "distinct[7]<>"],
  ])("names stay where no distinct attribute is renumbered: %s %s", async (first, last) => {
    const text = marked(first, last);
    expect((await preview(text, "cse")).result).toBe(text.replace(/%a = .* \/\//, "//"));
  });

  test("a byte order mark stays in the file, and never reaches the engine", async () => {
    const text = `\ufeff${marked("1", "2")}`;
    expect((await preview(text, "cse")).result).toBe(text.replace(/%a = .* \/\//, "//"));
  });

  test("a result in the engine's own words has every comment, near its op", async () => {
    const { result } = await preview(marked("distinct[1]<>", "distinct[2]<>").replaceAll("\n", "\r\n"), "cse");
    expect(result).toMatch(
      /Above\.\r\n[^]*unused\r\n *\/\/ Between\.\r\n *%0 = arith\.muli.*\r\n *\/\/ last\r\n *return/,
    );
  });
});
