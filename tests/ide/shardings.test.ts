import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { AnalyzedDocument } from "../../server/src/analysis/analyzed-document";
import { dialects } from "../support/dialects";
import { summaryLines } from "../../server/src/ide/dataflow/summary-text";
import { targetAt } from "../../server/src/ide/names";
import { valueNamed } from "../../server/src/ide/shapes/passages";
import { isResharding, shardingHint } from "../../server/src/ide/shardings";
import { openText } from "../support/document";
import { hoverText } from "../support/hover";
import { expectValid } from "../support/mlir";

const MODEL = readFileSync(new URL("../fixtures/sharded.mlir", import.meta.url), "utf8");
const T = "tensor<8xf32>";

const TWO_MESHES = `#rows = #sdy.sharding<@a, [{"x"}]>
sdy.mesh @a = <["x"=2, "y"=2]> {stablehlo.mesh = {axes = [{name = "x", size = 2 : i64}]}}
sdy.mesh @b = <["x"=4]>
func.func @f(%p: ${T} {sdy.sharding = #rows}, %q: ${T} {sdy.sharding = #sdy.sharding<@b, [{"x":(1)2}]>}) {
  %0 = sdy.all_gather [{"x"}] %p out_sharding=<@a, [{}]> {note = "x"} : ${T}
  %1 = "sdy.reshard"(%q) <{sharding = #sdy.sharding<@a, [{}], replicated={"x"}>}> : (${T}) -> ${T}
  %2 = sdy.reshard %q <mesh<["x"=4]>, [{"x"}]> : ${T}
  return
}`;

const lineOf = (text: string, { start }) => text.slice(0, start).split("\n").length;

function renamed(text: string, at: string, name: string) {
  const edits = openText(text).editing.rename(text.indexOf(at) + 1, name);
  return edits.reduceRight((rest, { span, text }) => rest.slice(0, span.start) + text + rest.slice(span.end), text);
}

describe("a value", () => {
  const document = new AnalyzedDocument(MODEL, dialects);

  test.each([
    ["%x", "[data, _]", false, "tensor<2x1024xf32>, 8 KiB"],
    ["%sum", "[data, model]", false, "tensor<2x512xf32>, 4 KiB"],
    ["%pinned", "[data:(1)2, _]", true, "tensor<4x1024xf32>, 16 KiB"],
    ["%same", "[data, _]", false, "tensor<2x1024xf32>"],
    ["%whole", "replicated", true, "tensor<8x1024xf32>, 32 KiB"],
    ["%swapped", "[data, _]", true, "tensor<2x1024xf32>"],
    ["%spread", "unreduced data", true, "tensor<8x1024xf32>"],
    ["%byHand", "[data, _]", false, "tensor<2x1024xf32>"],
    ["%part:", "[_, model]", false, "tensor<2x512xf32>"],
    ["%named", "[all, _]", false, "tensor<1x1024xf32>"],
    ["%last", "[_, model]", false, "tensor<8x512xf32>"],
    ["%alone", "device 3", true, undefined],
    ["%one", undefined, false, undefined],
  ])("%s is sharded as %s", (name, hint, moves, held) => {
    const { definition, section } = targetAt(document, MODEL.indexOf(name))!;
    expect(shardingHint(valueNamed(definition, 0), section.analysis)).toBe(hint);
    expect(isResharding(definition.item, section.analysis)).toBe(moves);
    const said = /each device holds (.*)/.exec(hoverText(MODEL, name))?.[1];
    expect(said).toEqual(held && expect.stringContaining(held));
  });

  test("in a manual computation is said to be a part already", () => {
    expect(hoverText(MODEL, "%local")).toContain(`one device's part along "data"`);
  });
});

describe("a mesh", () => {
  test("and its axes have hovers", () => {
    expect(hoverText(MODEL, "@turned")).toContain("data=4 × model=2, 8 devices, in the order 7, 6");
    expect(hoverText(MODEL, '"model", ?')).toContain("size 2, of @grid, defined on line 1");
  });

  test("is renamed in every sharding", () => {
    const text = renamed(MODEL, "@grid", "devices");
    expect(text).toBe(MODEL.replaceAll("@grid", "@devices"));
  });
});

describe("an axis", () => {
  const document = openText(TWO_MESHES);
  const at = (part: string) => TWO_MESHES.indexOf(part) + 1;

  test.each([
    ['"x"}] %p', 2, [1, 2, 2, 5, 6]],
    ['"x":(1)', 3, [3, 4]],
    ['"x"}]> : tensor', 7, [7, 7]],
  ])("at %s belongs to its own mesh", (part, line, lines) => {
    expect(lineOf(TWO_MESHES, document.navigation.definition(at(part)).span)).toBe(line);
    expect(document.references(at(part), true).map((span) => lineOf(TWO_MESHES, span))).toEqual(lines);
    expect(document.navigation.highlights(at(part)).filter(({ isWrite }) => isWrite)).toHaveLength(1);
  });

  test("is not any string of that spelling", () => {
    expect(document.references(at('"x"} : tensor'), true)).toEqual([]);
  });

  test("is renamed in collectives, manual axes and edges", () => {
    const text = MODEL.replace(/.*@turned.*\n/g, "");
    expect(renamed(text, '"data"', "batch")).toBe(text.replaceAll('"data"', '"batch"'));
    expect(renamed(text, '"model"', '"a b"')).toBe(text.replaceAll('"model"', '"a b"'));
  });

  test("keeps its name where a new one would make an error", () => {
    expect(() => renamed(MODEL, '"data"', "model")).toThrow("the mesh has an axis of that name");
    expect(() => renamed(MODEL, '"data"', "batch")).toThrow("line 13 would then have an error");
    expect(() => renamed(MODEL, '"data"', " ")).toThrow("can't be empty");
  });
});

test.each([
  ["%0 = sdy.reshard %p <|", ["@a", "@b"]],
  ["%0 = sdy.reshard %p <@|, [{}]> : tensor<8xf32>", ["@a", "@b"]],
  ["%0 = stablehlo.abs %p {sdy.sharding = #sdy.sharding_per_value<[<@|", ["@a", "@b"]],
  ["%0 = sdy.reshard %p <@a, [{|}]> : tensor<8xf32>", ['"x"', '"y"']],
  ['%0 = sdy.reshard %p <@b, [{"|"}]> : tensor<8xf32>', ['"x"']],
  ['%0 = sdy.reshard %p <@a, [{"x"}], replicated={"|', ['"y"']],
  ['%0 = sdy.reshard %p <mesh<["z"=2]>, [{|', ['"z"']],
  ["%0 = sdy.all_gather [{|}] %p out_sharding=<@b, [{}]> : tensor<8xf32>", ['"x"']],
  ['%0 = stablehlo.abs %p {sdy.sharding = #sdy.sharding_per_value<[<@a, [{"y", |}]>]>} : tensor<8xf32>', ['"x"']],
])("completion at %s", (line, labels) => {
  const text = TWO_MESHES.replace("  return", `  ${line}\n  return`);
  const found = openText(text.replace("|", "")).editing.complete(text.indexOf("|"), () => []);
  expect(found.proposals.map(({ label }) => label)).toEqual(labels);
});

describe("the summary", () => {
  const text = `sdy.mesh @m = <["x"=4]>
func.func @main(%a: ${T} {sdy.sharding = #sdy.sharding<@m, [{"x"}]>}) -> ${T} {
  %w = sdy.constant {sdy.sharding = #sdy.sharding_per_value<[<@m, [{"x":(1)2}]>]>} dense<1.0> : ${T}
  %0 = stablehlo.add %a, %w : ${T}
  %1 = sdy.manual_computation(%0) in_shardings=[<@m, [{"x"}]>] out_shardings=[<@m, [{"x"}]>] manual_axes={"x"} (%b: tensor<2xf32>) {
    %2 = stablehlo.negate %b : tensor<2xf32>
    sdy.return %2 : tensor<2xf32>
  } : (${T}) -> ${T}
  return %1 : ${T}
}`;

  test("has the bytes on each device, and counts a manual computation on all of them", () => {
    const summary = openText(text).dataflow.summary();
    expect(summary).toMatchObject({ flops: 8 + 4 * 2, peakBytes: 4 * 32, uncounted: [] });
    expect(summary.onEachDevice).toMatchObject({
      devices: 4,
      argumentBytes: 8,
      weightBytes: 16,
      peakBytes: 8 + 16 + 32 + 8,
    });
    expect(summaryLines(summary).join("\n")).toContain("4 of 6 values. The others count as replicated");
  });

  test("has none where nothing is sharded", () => {
    expect(openText(`func.func @main(%a: ${T}) { return }`).dataflow.summary().onEachDevice).toBeUndefined();
  });
});

describe("a slice", () => {
  const sliceOf = (text: string, name: string) => openText(text).dataflow.extract(text.indexOf(name))!;

  test("of any op is valid", () => {
    for (const [name] of MODEL.matchAll(/%\w+ =/g)) expectValid(sliceOf(MODEL, name));
  });

  test("keeps the shardings of arguments and results, and only the meshes that it needs", () => {
    const slice = sliceOf(MODEL, "%last");
    expect(slice).toContain('%x: tensor<8x1024xf32> {sdy.sharding = #sdy.sharding<@grid, [{"data"}, {}]>}');
    expect(slice).toContain('-> (tensor<8x1024xf32> {sdy.sharding = #sdy.sharding<@grid, [{?}, {"model", ?}p1]>})');
    expect(slice.match(/sdy.mesh @\w+/g)).toEqual(["sdy.mesh @grid"]);
  });

  test("stays inside its manual computation, without the rest of that", () => {
    const slice = sliceOf(MODEL, "%local");
    expect(slice).toMatch(/manual_axes=\{"data"\} \(%part: tensor<2x1024xf32>\) \{\n.*negate.*\n *sdy.return %local/);
    expect(slice).toContain("-> tensor<8x1024xf32> {");
  });

  test("gives a parameter the sharding of the value that it stands for", () => {
    const text = MODEL.replace("(%byHand) out", '(%byHand) in_shardings=[<@turned, [{"data"}, {}]>] out');
    const slice = sliceOf(text, "sdy.return %given");
    expect(slice).toContain('%given: tensor<8x1024xf32> {sdy.sharding = #sdy.sharding<@turned, [{"data"}, {}]>}');
    expectValid(slice);
  });
});
