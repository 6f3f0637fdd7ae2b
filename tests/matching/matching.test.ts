// The engine's two prints are written out here, so these need no engine.
import { expect, test } from "vitest";
import { summarised } from "../../server/src/matching/summarise";
import { compareOutputs } from "../../server/src/previews/preview";
import { dialects } from "../support/dialects";
import { applied, changedLines, lineOf } from "./support";

/** An engine's print of one function. `@N` at the end of a line is a location on line N of the input. */
function printed(...ops: string[]) {
  const body = ops.map((op) => `    ${op.replace(/ @(\d+)$/, " loc(#loc$1)")}\n`).join("");
  const places = [1, 2, 3, 4, 5, 6, 7, 8].map((line) => `#loc${line} = loc("-":${line}:1)\n`).join("");
  return `module {\n  func.func @f(%arg0: i1 loc("-":1:9)) {\n${body}    return loc(unknown)\n  } loc(#loc1)\n} loc(unknown)\n${places}`;
}

function compared(text: string, baseline: string, output: string) {
  const comparison = compareOutputs({ text, offset: text.indexOf("@f"), baseline, output }, dialects);
  expect(applied(text, comparison)).toBe(comparison.result);
  return comparison;
}

const TEXT = `func.func @f(%x: i1) {
  %a = "t.A"(%x) {z = 1.0, k = 0x10} : (i1) -> i1 // first
  // The same again.
  %b = "t.A"(%x) {z = 1.0, k = 0x10} : (i1) -> i1
  "t.Use"(%a,   %b) : (i1, i1) -> ()
  func.return
}
`;
const A = '"t.A"(%arg0) <{default = false, k = 16 : i64}> {z = 1.000000e+00 : f64} : (i1) -> i1';
const use = (operands: string) => `"t.Use"(${operands}) : (i1, i1) -> () @5`;
const BASELINE = printed(`%0 = ${A} @2`, `%1 = ${A} @4`, use("%0, %1"));

test("what printing alone changes is no change", () => {
  expect(compared(TEXT, BASELINE, BASELINE)).toMatchObject({
    lines: [],
    edits: [],
    added: [],
    removed: [],
    after: TEXT,
  });
});

test("a removed op leaves names, layout and comments as they were", () => {
  const comparison = compared(TEXT, BASELINE, printed(`%0 = ${A} @2`, use("%0, %0")));
  expect(comparison.result).toBe(TEXT.replace(/ {2}%b.*\n/, "").replace("%b", "%a"));
  expect(comparison).toMatchObject({ added: [], removed: [{ name: "t.A", count: 1 }] });
  expect(comparison.origins.map((span) => lineOf(TEXT, span))).toEqual([1, 2, undefined, 5, 6, 1, undefined]);
});

test("swapped operands show", () => {
  const output = printed(`%0 = ${A} @2`, `%1 = ${A} @4`, use("%1, %0"));
  expect(changedLines(compared(TEXT, BASELINE, output))[1]).toBe('+"t.Use"(%b,   %a) : (i1, i1) -> ()');
});

test.each([
  ["k = 16 : i64", "k = 17 : i64", "{z = 1.0, k = 17 : i64}"],
  ["default = false", "default = true", "{z = 1.0, k = 0x10, default = true}"],
  [" {z = 1.000000e+00 : f64}", "", "{k = 0x10}"],
])("of an op's attributes only the changed one differs: %s", (old, now, attributes) => {
  const output = printed(`%0 = ${A} @2`, `%1 = ${A.replace(old, now)} @4`, use("%0, %1"));
  expect(changedLines(compared(TEXT, BASELINE, output))[1]).toBe(`+%b = "t.A"(%x) ${attributes} : (i1) -> i1`);
});

test("a replacement takes the old name, and a new value takes none of the author's", () => {
  const text = TEXT.replaceAll("%a", "%1");
  const output = printed(`%0 = ${A} @2`, '%1 = "t.B"() : () -> i1 @4', '%2 = "t.C"(%1) : (i1) -> i1 @4', use("%0, %2"));
  const comparison = compared(text, BASELINE, output);
  expect(changedLines(comparison).filter((line) => line[0] === "+")).toEqual([
    '+%0 = "t.B"() : () -> i1',
    '+%b = "t.C"(%0) : (i1) -> i1',
  ]);
  expect(comparison.lines.filter(({ kind }) => kind === "added").map(({ origin }) => lineOf(text, origin))).toEqual([
    4, 4,
  ]);
});

test("a copy of an op gets a name of its own", () => {
  const output = printed(`%0 = ${A} @2`, `%1 = ${A} @4`, `%2 = ${A} @4`, use("%1, %2"));
  expect(compared(TEXT, BASELINE, output).result).toContain(
    '%b_0 = "t.A"(%x) {z = 1.0, k = 0x10} : (i1) -> i1\n  "t.Use"(%b,   %b_0)',
  );
});

test("ops with no location are matched by their text and operands", () => {
  const unlocated = (print: string) => print.replace(/loc\(#loc\d\)/g, "loc(unknown)");
  const { result } = compared(TEXT, unlocated(BASELINE), unlocated(printed(`%0 = ${A} @2`, use("%0, %0"))));
  expect(result).toBe(TEXT.replace(/ {2}%b.*\n/, "").replace("%b", "%a"));
});

test("Windows line ends stay", () => {
  const output = printed(`%0 = ${A} @2`, '%1 = "t.B"() : () -> i1 @4', `%2 = ${A} @4`, use("%1, %2"));
  const comparison = compared(TEXT.replaceAll("\n", "\r\n"), BASELINE, output);
  expect(comparison.result).toBe(compared(TEXT, BASELINE, output).result.replaceAll("\n", "\r\n"));
});

test("an engine's aliases are compared by what they stand for", () => {
  const text =
    '#own = affine_map<(d0) -> (d0)>\nfunc.func @f(%x: i1) {\n  "t.M"() {m = #own} : () -> ()\n  return\n}\n';
  const print = (map: string) => `#map = affine_map<(d0) -> (${map})>\n${printed('"t.M"() {m = #map} : () -> () @3')}`;
  expect(changedLines(compared(text, print("d0"), print("0")))[1]).toBe(
    '+"t.M"() {m = affine_map<(d0) -> (0)>} : () -> ()',
  );
});

test("a result that can't be matched is shown whole, as the engine printed it", () => {
  const comparison = compared(TEXT, BASELINE, printed(`%0 = ${A} @2`, use("%0, %unknown")));
  expect(comparison.result).toContain('    "t.Use"(%0, %unknown) : (i1, i1) -> ()\n    return\n');
  expect(comparison.after).toBe(comparison.result);
  expect(comparison.result).not.toContain("loc");
});

test("a large constant is summarised in the diff, and whole in the result", () => {
  const data = `dense<"0x${"AB".repeat(4000)}">`;
  const output = printed(
    `%0 = ${A} @2`,
    `%1 = "t.K"() {value = ${data} : tensor<1000xf32>} : () -> i1 @4`,
    use("%0, %1"),
  );
  const comparison = compared(TEXT, BASELINE, output);
  expect(changedLines(comparison)[1]).toMatch(
    /^\+%b = "t.K"\(\) \{value = dense_resource<elided_\w{8}> : tensor<1000xf32>\}/,
  );
  expect(comparison.result).toContain(data);
});

test("summaries of different data differ", () => {
  for (const line of [`dense<[${"1, ".repeat(200)}X]>`, `{s = "${"a".repeat(900)}X"}`]) {
    const [one, other] = ["1", "2"].map((last) => summarised(line.replace("X", last)));
    expect(one).not.toBe(other);
    expect(one.length).toBeLessThan(120);
  }
});
