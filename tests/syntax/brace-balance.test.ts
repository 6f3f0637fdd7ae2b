import { describe, expect, test } from "vitest";
import { AnalyzedDocument } from "../../server/src/analysis/analyzed-document";
import { dialects } from "../support/dialects";

const op = (index) => `    %v${index + 1} = "acme.op"(%v${index}) {note = "{ // \\" {"} : (i32) -> i32 // }\n`;
const TEXT = `module {
  func.func @main(%v0: i32) {
${Array.from({ length: 4000 }, (_, index) => op(index)).join("")}    return
  }
}
`;
const TOP = TEXT.indexOf("    %v2 =");

function opened() {
  const document = new AnalyzedDocument(TEXT, dialects);
  const lastOp = () => document.syntax.sections.first.root.items.first.regions[0].items.first.regions[0].items.last;
  const insert = (offset, text) => document.edit({ start: offset, end: offset }, text);
  const errorLines = () => document.diagnostics().map(({ span }) => document.buffer.positionAt(span.end).line + 1);
  return { document, lastOp, insert, errorLines };
}

describe("in a large function, the ops below stay where they are", () => {
  test.each([
    ["a region that is left open", '    "acme.wrap"() ({\n', [5]],
    ["a brace that closes nothing", "    }\n", [4]],
    ["such a brace that the editor has outdented", "  }\n", [4]],
  ])("after %s", (_, inserted, lines) => {
    const { document, lastOp, insert, errorLines } = opened();
    const before = lastOp();
    insert(TOP, inserted);
    expect(errorLines()).toEqual(lines);
    document.edit({ start: TOP, end: TOP + inserted.length }, "");
    expect(errorLines()).toEqual([]);
    expect(lastOp()).toBe(before);
  });

  test("when the open region is closed a few lines on, however it is indented", () => {
    const { lastOp, insert, errorLines } = opened();
    const before = lastOp();
    const start = '    "acme.wrap"() ({\n    "acme.inner"() : () -> ()\n';
    insert(TOP, start);
    insert(TOP + start.length, "    }) : () -> ()\n");
    expect(errorLines()).toEqual([]);
    expect(lastOp()).toBe(before);
  });

  test("when its own { is deleted", () => {
    const { document, lastOp, errorLines } = opened();
    const before = lastOp();
    const brace = TEXT.indexOf(") {") + 2;
    document.edit({ start: brace, end: brace + 1 }, "");
    expect(errorLines()).toHaveLength(1);
    expect(lastOp()).toBe(before);
  });
});

test("an edit that moves most of the ops gives what a fresh parse gives", () => {
  const { document, insert, errorLines } = opened();
  const opening = '"acme.wrap"() ({\n';
  expect(errorLines()).toEqual([]);
  insert(TOP, opening);
  expect(document.diagnostics()).toEqual(new AnalyzedDocument(document.buffer.toString(), dialects).diagnostics());
  expect(errorLines()).not.toEqual([]);
  document.edit({ start: TOP, end: TOP + opening.length }, "");
  expect(errorLines()).toEqual([]);
});
