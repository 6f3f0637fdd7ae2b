import { expect, test } from "vitest";
import { openText } from "../../support/document";
import { applied, formatted } from "./support";

const flat = (text: string) => text.replace(/^ +/gm, "");

const MODEL = `// RUN: tf-opt %s
#map = affine_map<(d0) -> (d0)>
module {
  // CHECK-LABEL: @f
  func.func @f(
    %a: tensor<i1>
  ) {
    %0 = "tf.IfRegion"(%a) ({
      "tf.Yield"(%a) : (tensor<i1>) -> ()
    }, {
      // expected-error @+2 {{a  b}}

      x.unknown {
        x.inner "  {  "
      }
    }) {is_stateless = true} : (tensor<i1>) -> tensor<i1>
    tf_executor.graph {
      %1 = tf_executor.island wraps "x.r"() ({
        x.inner
      }) : () -> ()
    }
    cf.br ^next
  ^next:
    return
    // last
  }
}

{-#
  dialect_resources: {
    builtin: {
      w: "0x0100000001"
    }
  }
#-}
`;

test("indents as MLIR prints, and leaves that alone", () => {
  expect(formatted(flat(MODEL))).toBe(MODEL);
  expect(openText(MODEL).editing.format()).toEqual([]);
});

test("a reproducer's section is indented too", () => {
  const text = '{-#\n  external_resources: {\n    mlir_reproducer: {\n      pipeline: "cse"\n    }\n  }\n#-}\n';
  expect(formatted(flat(text))).toBe(text);
});

test("keeps line endings, and takes the editor's unit", () => {
  expect(formatted("module {\r\n  module {\r\n      x.y\n}\r\n}", "\t")).toBe(
    "module {\r\n\tmodule {\r\n\t\tx.y\n\t}\r\n}",
  );
});

test("an op's later lines keep their alignment with its first", () => {
  const op = ['"x.y"() {a = 1,', "         b = 2}", " : () -> ()"];
  const inModule = (margin: string) => `module {\n${op.map((line) => margin + line).join("\n")}\n}`;
  expect(formatted(inModule("       "))).toBe(inModule("  "));
});

test("trims blanks after code, but not in a comment or an open string", () => {
  expect(formatted('x.y  \n  \n// CHECK: a \nx.y // b \nx.y "c ')).toBe('x.y\n\n// CHECK: a \nx.y // b \nx.y "c ');
});

test("the body of an unknown dialect's attribute is its value, blanks and all", () => {
  const op = '"x.y"() {a = #x.z< \n     b \n>} : () -> ()';
  expect(formatted(`module {\n${op}\n}`)).toBe(`module {\n  ${op}\n}`);
});

test("edits only the blanks that differ, and only in the range", () => {
  const text = "module {\n     x.a\n x.b\nx.c\n}";
  const edits = openText(text).editing.format("  ", { start: 9, end: text.indexOf("x.c") });
  expect(edits.map(({ span, text }) => [span.end - span.start, text])).toEqual([
    [3, ""],
    [0, " "],
  ]);
  expect(applied(text, edits)).toBe("module {\n  x.a\n  x.b\nx.c\n}");
});

test("a broken op is indented with the rest", () => {
  const text = 'func.func @f(%a: ) {\n  %0 = "tf.Neg"(%a : (\n  return\n}\n';
  expect(formatted(flat(text))).toBe(text);
});

test("where braces don't match, the author's indentation stays", () => {
  const unclosed = "func.func @f() {\n    x.r {\n        x.y\n    return\n}\n";
  expect(formatted(`${unclosed}func.func @g() {\nreturn\n}`)).toBe(`${unclosed}func.func @g() {\n  return\n}`);
  const overclosed = "func.func @f() {\n  x.y\n  }\n  return\n}\n";
  expect(formatted(overclosed)).toBe(overclosed);
});

test("leaves a log's messages alone", () => {
  const message = 'a.mlir:2:8: error: bad\n    %0 = "x.y"() : () -> i1 \n         ^\n';
  const dump = (body: string) => `// -----// IR Dump After CSE (cse) //----- //\nfunc.func @f() {\n${body}\n}\n`;
  expect(formatted(dump("return") + message + dump("return"))).toBe(dump("  return") + message + dump("  return"));
});
