// Shardy's rules read further than most: meshes, the sources and other users of operands, and the computations around.
import fc from "fast-check";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { AnalyzedDocument } from "../../server/src/analysis/analyzed-document";
import { dialects } from "../support/dialects";
import { expectSame, referenceFor } from "../support/tree-dump";

const T = "tensor<8xf32>";
const MODEL = `${readFileSync(new URL("../fixtures/sharded.mlir", import.meta.url), "utf8")}
#rows = #sdy.sharding<@grid, [{"data"}]>
"func.func"() <{sym_name = "generic", function_type = (${T}, ${T}) -> (), arg_attrs = [{sdy.sharding = #sdy.sharding<@grid, [{"data"}]>}, {sdy.sharding = #rows}]}> ({
^bb0(%x: ${T}, %w: ${T}):
  %before = stablehlo.abs %x : ${T}
  %whole = sdy.all_gather [{"data"}] %x out_sharding=<@grid, [{}]> : ${T}
  %cut = sdy.collective_permute %w out_sharding=<@turned, [{"data"}]> : ${T}
  "func.return"() : () -> ()
}) : () -> ()
`;

/** Any word of a family may become any other. */
const FAMILIES = [
  ['"data"', '"model"', '"all"'],
  ["@grid", "@turned", "@third", "@absent"],
  ["=4", "=2", "=8"],
  ["%x", "%w", "%named", "%partial", "%cut"],
  ["sdy.manual_computation", "sdy.manual_computatio", "sdy.mesh", "sdy.mes"],
  ["sdy.sharding =", "sdy.other ="],
  ["{}", "{", '{"model"}'],
];

const SWAPS = FAMILIES.flatMap((words) =>
  words.flatMap((word) =>
    Array.from(MODEL.matchAll(new RegExp(`${word.replace(/[{}.]/g, "\\$&")}(?!\\w)`, "g")), ({ index }) =>
      words.flatMap((other) => (other === word ? [] : { index, word, other })),
    ).flat(),
  ),
);

test("an edit to a sharded model, and its undoing, give the diagnostics of a full check", () => {
  const document = new AnalyzedDocument(MODEL, dialects);
  expect(document.diagnostics()).toEqual([]);
  const property = fc.property(fc.noBias(fc.constantFrom(...SWAPS)), ({ index, word, other }) => {
    document.edit({ start: index, end: index + word.length }, other);
    const [text, found] = [document.buffer.toString(), document.diagnostics()];
    document.edit({ start: index, end: index + other.length }, word);
    expect(document.diagnostics()).toEqual([]);
    expectSame(found, referenceFor(text).diagnostics(), text);
  });
  fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 250) });
});

test("a change to a mesh is felt by all that is sharded over it", () => {
  const document = new AnalyzedDocument(MODEL, dialects);
  document.diagnostics();
  const start = MODEL.indexOf('"data"');
  document.edit({ start, end: start + '"data"'.length }, '"rows"');
  expect(document.diagnostics().length).toBeGreaterThan(10);
  expectSame(document.diagnostics(), referenceFor(document.buffer.toString()).diagnostics(), "after the edit");
});
