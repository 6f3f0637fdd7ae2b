import { expect, test } from "vitest";
import { checkVariableDefinition, checkVariableReferences } from "../../server/src/lit/check-variables";
import { checkOffersAt, writeChecks } from "../../server/src/lit/write-checks";
import { TextBuffer } from "../../server/src/text/buffer";
import { dialects } from "../support/dialects";
import { openText } from "../support/document";
import { enginesFor, NEVER, PATH, run, TWICE } from "./support";

const CSE = "// RUN: tf-opt %s -split-input-file -cse | FileCheck %s\n";

/** `‸` is the cursor, and `«»` the definition. */
test.each([
  "// CHECK: [[X:a]]\n// CHECK-DAG: %[[«X»:[a-z]+]]\n// CHECK: [[‸X]]\n// CHECK: [[X:c]]",
  "// CHECK: [[«X»:.*]] = [[X‸]]",
  "// CHECK: [[#%x,«N»:]]\n// CHECK: [[#add(1, ‸N)]]",
  "// CHECK: [[#«N»:]]\n// CHECK-NEXT: [[#‸N+1]]",
  "// CHECK: [[«X»:a]]\n// CHECK{LITERAL}: [[X:b]]\n// COM: CHECK: [[X:c]]\n// CHECK: [[‸X]]",
  "// RUN: tf-opt %s | FileCheck %s --check-prefixes=ALL,A\n// ALL: [[«X»:a]]\n// B: [[X:b]]\n// A-SAME: [[‸X]]",
  "// CHECK: [[Y:a]]\n// CHECK: [[‸X]]",
])("the definition of a variable in %j", (marked) => {
  const text = marked.replace(/[«»‸]/g, "");
  const found = checkVariableDefinition(new TextBuffer(text), marked.replace(/[«»]/g, "").indexOf("‸"));
  const shown = found
    ? `${text.slice(0, found.start)}«${text.slice(found.start, found.end)}»${text.slice(found.end)}`
    : text;
  expect(shown).toBe(marked.replace("‸", ""));
});

test("the references of a variable end at its next definition", () => {
  const buffer = new TextBuffer(
    ["X", "X:a", "X", "XY", "X", "X:b", "X"].map((each) => `// CHECK: [[${each}]]\n`).join(""),
  );
  const linesFrom = (line) =>
    checkVariableReferences(buffer, buffer.offsetAt({ line, character: 12 })).map(
      ({ start }) => buffer.positionAt(start).line,
    );
  expect([0, 1, 4, 6].map(linesFrom)).toEqual([[0], [1, 2, 4], [1, 2, 4], [5, 6]]);
});

async function written(text: string, name = "@f") {
  const document = openText(text);
  const [offer] = checkOffersAt(document, text.lastIndexOf(`func.func ${name}`));
  const { edits } = await writeChecks(offer, { path: PATH, buffer: document.buffer }, enginesFor(), dialects, NEVER);
  return edits.reduceRight((all, edit) => all.slice(0, edit.span.start) + edit.text + all.slice(edit.span.end), text);
}

test("CHECK lines capture each value, and pass", async () => {
  const text = await written(CSE + TWICE);
  expect(text).toBe(`${CSE}// CHECK-LABEL: func.func @f(
// CHECK-SAME:    %[[ARG0:.*]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:    %[[NEG:.*]] = "tf.Neg"(%[[ARG0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[ADD_V2:.*]] = "tf.AddV2"(%[[NEG]], %[[NEG]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    return %[[ADD_V2]] : tensor<f32>
// CHECK-NEXT:  }
${TWICE}`);
  expect((await run(text)).verdict).toBe("passed");
  expect(await written(text)).toBe(text);
});

test("brackets, strings, groups of results and sibling regions", async () => {
  const body = `func.func @f(%c: tensor<i1>) -> tensor<2x1xi32> {
  %r:2 = "tf.Two"() {s = "%x {{y}}", t = {a = [[1], [2]]}} : () -> (tensor<2x1xi32>, tensor<i1>)
  "tf.IfRegion"(%r#1) ({
    %a = "tf.A"() : () -> tensor<i1>
    "tf.Yield"() : () -> ()
  }, {
    %b = "tf.B"() : () -> tensor<i1>
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : (tensor<i1>) -> ()
  return %r#0 : tensor<2x1xi32>
}\n`;
  const text = await written((CSE + body).replaceAll("\n", "\r\n"));
  expect(text).toContain('%[[B:.*]] = "tf.B"');
  expect(text).not.toMatch(/[^\r]\n/);
  expect((await run(text)).verdict).toBe("passed");
});

test("replacing takes only that function's lines of that prefix", async () => {
  const other = (name) => `// CHECK-LABEL: @${name}\n// CHECK: return\n${TWICE.replace("@f", `@${name}`)}`;
  const own = `// Why.\n// CHECK-LABEL: @f\n// OTHER: stays\n${TWICE.replace("return", "// CHECK: old\n  return")}// CHECK: old\n`;
  const text = await written(CSE + other("e") + own + other("g"));
  expect(text).not.toContain("old");
  expect(text.startsWith(`${CSE}${other("e")}// Why.\n// OTHER: stays\n// CHECK-LABEL: func.func @f(`)).toBe(true);
  expect(text.endsWith(TWICE + other("g"))).toBe(true);
});

test("lines that an earlier section would make fail are not written", async () => {
  await expect(written(`${CSE}func.func @f() {\n  return\n}\n// -----\n${TWICE}`)).rejects.toThrow("would not pass");
});

const OUTLINING = `// RUN: tf-opt %s -tf-device-cluster-outlining | FileCheck %s
// CHECK-LABEL: func @f
func.func @f() {
  // CHECK: func = @[[FIRST:[a-z_0-9]+]]
  "tf_device.cluster"() ({
    "tf.First"() : () -> ()
    tf_device.return
  }) : () -> ()
  // CHECK: func = @[[SECOND:[a-z_0-9]+]]
  "tf_device.cluster"() ({
    "tf.Second"() : () -> ()
    tf_device.return
  }) : () -> ()
  return
}
// CHECK: func private @[[FIRST]](
// CHECK-NEXT: tf.First
// CHECK: func private @[[SECOND]](
// CHECK-NEXT: tf.Second
`;
const lending = (own: string, later: string) =>
  `${CSE}// CHECK: func @f(\n// CHECK-SAME: ${own}\n${TWICE}// CHECK: func @g(${later}\n${TWICE.replace("@f", "@g")}`;

test.each([
  [OUTLINING, "@[[SECOND:[a-z_0-9]+]]"],
  [OUTLINING.replace("// CHECK: func = @[[SECOND", "// CHECK: outdated\n  $&"), "@[[SECOND:[a-z_0-9]+]]"],
  [lending("[[TYPE:f32]]", "{{.*}}<[[TYPE]]>"), "%[[ARG0:.*]]: tensor<[[TYPE:f32]]>"],
  [lending("f[[#BITS:]]", "{{.*}}<f[[#BITS]]>"), "tensor<f[[#BITS:]]>"],
  [lending("[[X:%[a-z0-9]+]]", "[[X]]"), '"tf.Neg"(%arg0)'],
  [lending("tensor<[[NEG:f32]]", "{{.*}}<[[NEG]]>"), '%[[NEG_1:.*]] = "tf.Neg"'],
])("a variable that later checks use keeps its definition: %#", async (text, kept) => {
  const rewritten = await written(text);
  expect(rewritten).toContain(kept);
  expect((await run(rewritten)).verdict).toBe("passed");
  expect(await written(rewritten)).toBe(rewritten);
});

test("lines that would make a passing test fail are not written", async () => {
  await expect(written(`${CSE}// CHECK: func @f(\n${TWICE}// CHECK: {{func @g|return}}\n`)).rejects.toThrow(
    "passes now",
  );
});

test("a check that fails with the old lines too is named", async () => {
  const text = `${CSE}// CHECK: func @f(\n// CHECK-SAME: f32\n${TWICE}// CHECK: func private @g(i8)\nfunc.func private @g(f32)\n`;
  const document = openText(text);
  const [offer] = checkOffersAt(document, text.indexOf("func.func @f"));
  const { note } = await writeChecks(offer, { path: PATH, buffer: document.buffer }, enginesFor(), dialects, NEVER);
  expect(note).toBe("Wrote 6 CHECK lines (engine: builtin 1). The check on line 14 fails.");
});

test("nothing is offered without a RUN line that checks, or away from a function's first line", () => {
  expect(checkOffersAt(openText(TWICE), 0)).toEqual([]);
  expect(checkOffersAt(openText(CSE + TWICE), (CSE + TWICE).indexOf("%sum"))).toEqual([]);
});
