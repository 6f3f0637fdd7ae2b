// How much an edit costs, counted in items. That it gives the right result is a property test.
import { expect, test } from "vitest";
import { AnalyzedDocument } from "../../server/src/analysis/analyzed-document";
import { SectionAnalysis } from "../../server/src/analysis/section-analysis";
import { SyntaxDocument } from "../../server/src/syntax/document";
import { forEachItem, type Item } from "../../server/src/syntax/tree";
import { withoutPausing } from "../../server/src/text/work";
import { dialects } from "../support/dialects";

function chain(name: string, length: number) {
  const ops = Array.from({ length }, (_, index) => `    %v${index + 1} = "acme.op"(%v${index}) : (i32) -> i32\n`);
  return `  func.func @${name}(%v0: i32) -> i32 {\n${ops.join("")}    return %v${length} : i32\n  }\n`;
}

function itemsOf(document: SyntaxDocument) {
  const all = new Set<Item>();
  for (const { root } of document.sections) for (const item of root.items) forEachItem(item, (inner) => all.add(inner));
  return all;
}

function costOf(length: number, marker: string, inserted: string) {
  const text = `module {\n${chain("first", length)}${chain("second", length)}}\n`;
  const document = new SyntaxDocument(text, dialects);
  const analysis = new SectionAnalysis(document.sections.first!, dialects);
  withoutPausing(analysis.check());
  const before = itemsOf(document);
  const offset = text.indexOf(marker) + marker.length;
  const change = document.edit({ start: offset, end: offset }, inserted);
  if (change.kind !== "items") throw new Error("The whole section was parsed again.");
  analysis.update(change.splice);
  return { parsed: [...itemsOf(document)].filter((item) => !before.has(item)).length, checked: analysis.pendingCount };
}

test.each([
  ["breaking an operand", '"acme.op"(%v7', "x"],
  ["renaming a result", "    %v7", "x"],
  ["starting a new op", "(%v7) : (i32) -> i32\n", '    %new = "acme.op"(%v3,\n'],
  ["starting an op at the left margin", "(%v7) : (i32) -> i32\n", '%new = "acme.o\n'],
  ["opening a string", "(%v7) ", '{a = "'],
  ["commenting out an op", "(%v7) : (i32) -> i32\n", "//"],
  ["editing the first op", "%v0: i32) -> i32 {\n  ", " "],
  ["renaming a function", "@second", "x"],
  ["adding an argument", "@first(%v0: i32", ", %w: i1"],
  ["breaking a header", "@first(%v0: i32", ", %w"],
  ["a new line after a function", " : i32\n  }", "\n"],
  ["giving the module attributes", "module ", "attributes {acme.a} "],
])("%s costs the same in a function of any size", (_, marker, inserted) => {
  const cost = costOf(20, marker, inserted);
  expect(cost.parsed).toBeLessThanOrEqual(3);
  expect(cost.checked).toBeLessThanOrEqual(8);
  expect(costOf(1000, marker, inserted)).toEqual(cost);
});

test("an edit among a function's ops checks the function again only if a rule reads them", () => {
  const call = '  "tf.IfrtCall"() {program_id = 1, variable_arg_indices = []} : () -> ()\n';
  const afterInserting = (attributes: string) => {
    const filler = '  "acme.op"() : () -> ()\n'.repeat(3);
    const top = `func.func @f() ${attributes} {\n${filler}`;
    const document = new AnalyzedDocument(`${top}${filler}  return\n}\n`, dialects);
    expect(document.diagnostics()).toEqual([]);
    document.edit({ start: top.length, end: top.length }, call);
    const { pendingCount } = document.analysisOf(document.syntax.sections.first);
    return { pendingCount, messages: document.diagnostics().map(({ message }) => message) };
  };
  const [plain, program] = ["", "attributes {tfrt_ifrt_serving.program_id = 1}"].map(afterInserting);
  expect(plain.messages).toEqual([]);
  expect(program).toEqual({
    pendingCount: plain.pendingCount + 1,
    messages: [expect.stringContaining("IFRT program")],
  });
});

test("an edit beside a huge constant keeps the names of its section", () => {
  const text = `%c = "acme.const"() {data = "${"0".repeat(300_000)}"} : () -> i32\n`;
  const document = new AnalyzedDocument(text, dialects);
  const analysis = document.analysisOf(document.syntax.sections.first);
  document.edit({ start: 2, end: 2 }, "x");
  expect(document.analysisOf(document.syntax.sections.first) === analysis).toBe(true);
});
