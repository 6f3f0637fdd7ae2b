import { describe, expect, test } from "vitest";
import { PreviewService } from "../../server/src/previews/preview-service";
import { mlirOpt, tensorFlowPython } from "../support/requirements";
import { enginesWith, NEVER, SLOW, valueOf } from "../engines/support";
import { ON_THIS_THREAD } from "../previews/support";
import { applied, changedLines, lineOf } from "./support";

const service = new PreviewService(ON_THIS_THREAD);
const T = "tensor<2xf32>";

/** Each preview is also read back by the engine, and must be what the engine gave. */
function previewsOn({ choose, output }: ReturnType<typeof enginesWith>) {
  return async (text: string, pipeline: string) => {
    const comparison = valueOf((await service.preview(await choose(pipeline), { text, pipeline }, NEVER)).outcome);
    expect(await output(applied(text, comparison), "")).toBe(await output(await output(text, pipeline), ""));
    return comparison;
  };
}

describe.skipIf(!tensorFlowPython)("on TensorFlow", SLOW, () => {
  const tensorFlow = enginesWith({ engine: "tensorflow", python: tensorFlowPython });
  const preview = previewsOn(tensorFlow);

  test("cse removes one op and changes one operand", async () => {
    const text = `// A comment.
func.func @main(%in: ${T}) -> ${T} {
  %one = "tf.Sin"(%in) : (${T}) -> ${T} loc("one"("net.py":3:0))
  %two = "tf.Sin"(%in) : (${T}) -> ${T}
  %both = "tf.Mul"(%one, %two) : (${T}, ${T}) -> ${T} loc(#late)
  %cast = "tf.Cast"(%both) : (${T}) -> ${T}
  func.return %cast : ${T}
}
#late = loc("net.py":9:0)
`;
    expect((await preview(text, "cse")).result).toBe(text.replace(/ {2}%two.*\n/, "").replace("%two", "%one"));
  });

  test("shape inference changes types, and not the spelling of attributes", async () => {
    const text = `module attributes {tf.versions = {producer = 100 : i32}} {
  func.func @main(%in: tensor<2x2xf32>) -> tensor<*xf32> {
    %sine = "tf.Sin"(%in) {
      _note = 1.5
    } : (tensor<2x2xf32>) -> tensor<*xf32>
    func.return %sine : tensor<*xf32>
  }
}
`;
    expect((await preview(text, "tf-shape-inference")).result).toBe(text.replaceAll("*", "2x2"));
  });

  test("an inlined op keeps its text, and yields its name to the caller's", async () => {
    const text = `func.func @main(%in: ${T}) -> ${T} {
  %called = call @inner(%in) : (${T}) -> ${T}
  %v = "tf.Cos"(%called) : (${T}) -> ${T}
  return %v : ${T}
}
!t = ${T}
func.func private @inner(%a: !t) -> !t {
  %v = "tf.Sin"(%a) : (!t) -> !t
  return %v : !t
}
`;
    const { result, origins } = await preview(text, "inline");
    expect(result).toContain(`  %v_0 = "tf.Sin"(%in) : (!t) -> !t\n  %v = "tf.Cos"(%v_0)`);
    expect(lineOf(text, origins[result.split("\n").findIndex((line) => line.includes("tf.Sin"))])).toBe(8);
  });

  test("terminators that the author left out stay out", async () => {
    const text = `func.func @f() {
  tf_executor.graph {
    %dead:2 = tf_executor.island wraps "tf.Const"() {value = dense<1.0> : ${T}} : () -> ${T}
    %kept = tf_executor.island {
      "tf.NoOp"() : () -> ()
    }
    tf_executor.fetch %kept : !tf_executor.control
  }
  return
}
`;
    expect((await preview(text, "tf-executor-graph-pruning")).result).toBe(text.replace(/ *%dead.*\n/, ""));
  });

  test("an island that loses a control input keeps the text of the op that it wraps", async () => {
    const text = `func.func @f(%in: ${T}) -> ${T} {
  %out = tf_executor.graph {
    %idle = tf_executor.island wraps "tf.NoOp"() : () -> ()
    %cast:2 = tf_executor.island(%idle) wraps "tf.Sin"(%in) { z = 1, a = 2 } : (${T}) -> ${T}
    %last:2 = tf_executor.island wraps "tf.Cos"(%cast#0) : (${T}) -> ${T}
    tf_executor.fetch %last#0 : ${T}
  }
  return %out : ${T}
}
`;
    expect((await preview(text, "canonicalize")).result).toBe(text.replace(/ *%idle =.*\n/, "").replace("(%idle)", ""));
  });
});

describe.skipIf(!mlirOpt)("on mlir-opt", SLOW, () => {
  const preview = previewsOn(enginesWith({ engine: mlirOpt }));

  test("the generic form and the names of blocks stay", async () => {
    const text = `"func.func"() <{sym_name = "f", function_type = (i32) -> i32}> ({
^entry(%n: i32):
  %p = "arith.muli"(%n, %n) : (i32, i32) -> i32
  %q = "arith.muli"(%n, %n) : (i32, i32) -> i32
  %s = "arith.subi"(%p, %n) : (i32, i32) -> i32
  %t = "arith.divsi"(%s, %q) : (i32, i32) -> i32
  "cf.br"(%t)[^exit] : (i32) -> ()
^exit(%r: i32):
  "func.return"(%r) : (i32) -> ()
}) : () -> ()
`;
    expect((await preview(text, "cse")).result).toBe(text.replace(/ {2}%q.*\n/, "").replace("%q", "%p"));
    expect((await preview(text, "canonicalize")).result).toContain('"func.return"(%t)');
  });

  test("an op that leaves a loop gives way to a name that was only inside another region", async () => {
    const text = `func.func @f(%n: index, %m: memref<index>) {
  scf.for %i = %n to %n step %n {
    %v = arith.addi %n, %n : index
    memref.store %v, %m[] : memref<index>
    scf.yield
  }
  scf.for %i = %n to %n step %n {
    %v = arith.addi %i, %n : index
    memref.store %v, %m[] : memref<index>
  }
  return
}
`;
    expect((await preview(text, "loop-invariant-code-motion")).result).toContain("%v_0 = arith.addi %i, %n");
  });

  test("a pass that removes locations shows", async () => {
    const text = 'func.func @f() {\n  return loc("a.py":1:1)\n}\n';
    expect(changedLines(await preview(text, "strip-debuginfo"))).toEqual(['-return loc("a.py":1:1)', "+return"]);
  });

  test("resources stay", async () => {
    const text = `func.func @f() -> tensor<1xi32> {
  %dead = arith.constant 1 : i32
  %w = arith.constant dense_resource<weights> : tensor<1xi32>
  return %w : tensor<1xi32>
}
{-# dialect_resources: { builtin: { weights: "0x0400000007000000" } } #-}
`;
    expect((await preview(text, "cse")).result).toBe(text.replace(/ *%dead.*\n/, ""));
  });
});
