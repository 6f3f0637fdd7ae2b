import { describe, expect, test } from "vitest";
import { AnalyzedDocument } from "../../server/src/analysis/analyzed-document";
import { leadingLocation, locationsIn, parseLocation } from "../../server/src/core/locations";
import { authorOf } from "../../server/src/dialects/facts/python-frames";
import { nameInLocation, originOf, usersFrame } from "../../server/src/ide/locations";
import { placeSpan } from "../../server/src/syntax/positions";
import { forEachItem, type Item, type Op } from "../../server/src/syntax/tree";
import { dialects } from "../support/dialects";

function analyzed(text: string) {
  const document = new AnalyzedDocument(`${text}\n`, dialects);
  const section = document.syntax.sections.first!;
  const items: Item[] = [];
  section.root.items.forEach((outer) => forEachItem(outer, (item) => items.push(item)));
  return { items, op: items.find((item) => item.kind === "op") as Op, context: document.analysisOf(section) };
}

function origin(location: string, aliases = "") {
  return originOf(parseLocation(location), analyzed(aliases).context);
}

function stacks(location: string, aliases = "") {
  return origin(location, aliases).stacks.map((stack) => stack.map(({ file, line }) => `${file}:${line}`).join(" < "));
}

const OPS = "tensorflow/python/framework/ops.py";

describe("the stacks of a location", () => {
  test.each([
    ["loc(unknown)", []],
    ['loc("a.py":1:2)', ["a.py:1"]],
    ['loc("a.py":7)', ["a.py:7"]],
    ['loc(callsite("f"("a.py":1:0) at callsite("b.py":2:0 at "c.py":3:0)))', ["a.py:1 < b.py:2 < c.py:3"]],
    ['loc(fused<{k = "a>", t = () -> i1}>["Add:", "a.py":1:0, "b.py":2:0])', ["a.py:1", "b.py:2"]],
    ['loc(callsite(fused["a.py":1:0, "b.py":2:0] at "c.py":3:0))', ["a.py:1 < c.py:3", "b.py:2 < c.py:3"]],
    ['loc(callsite("name" at "c.py":3:0))', ["c.py:3"]],
    [`loc(callsite("main.py":9:1 at callsite("a.py":1:1 at "${OPS}":5:1)))`, [`${OPS}:5 < a.py:1 < main.py:9`]],
    ['loc(callsite("Det@head"("a.py":23:1) at callsite("a.py":19:1 at "a.py":15:1)))', ["a.py:15 < a.py:19 < a.py:23"]],
    [`loc(callsite("Det"("${OPS}":5:1) at "a.py":1:1))`, [`${OPS}:5 < a.py:1`]],
    ['loc(callsite("a.py":1:0 at fused<', ["a.py:1"]],
  ])("%s", (location, expected) => expect(stacks(location)).toEqual(expected));

  test.each([
    ["in.mlir:2:9", ["in.mlir:2"]],
    ['["Add:", "f"(dir/a.py:1:0)\n at C:\\b.py:2:0]', ["dir/a.py:1 < C:\\b.py:2"]],
    ["[unknown]", []],
  ])("in the pretty form: %s", (pretty, expected) => {
    const { op } = analyzed(`"a.b"() : () -> () ${pretty}`);
    expect(op.location).toMatch(/^ loc\(/);
    expect(stacks(op.location)).toEqual(expected);
  });

  test("keeps names and ranges", () => {
    expect(origin('loc(fused["Add:", "jit(f)/add"(callsite("f"("a.py":1:2 to :9) at "b.py":3:4 to 5:6))])')).toEqual({
      names: ["Add:", "jit(f)/add"],
      stacks: [
        [
          { file: "a.py", line: 1, column: 2, end: { line: 1, column: 9 }, name: "f", author: "user" },
          { file: "b.py", line: 3, column: 4, end: { line: 5, column: 6 }, author: "user" },
        ],
      ],
      isCut: false,
    });
  });

  test("follows aliases, but not in a circle", () => {
    const aliases = '#a = loc("a.py":1:0)\n#b = #a\n#c = loc(callsite(#b at #c))';
    expect(stacks("loc(#c)", aliases)).toEqual(["a.py:1"]);
  });

  test.each([(inner: string) => `fused[${inner}, ${inner}]`, (inner: string) => `callsite(${inner} at ${inner})`])(
    "stops at aliases that double",
    (doubled) => {
      const steps = Array.from({ length: 60 }, (_, step) => `#l${step + 1} = loc(${doubled(`#l${step}`)})`);
      const found = origin("loc(#l60)", ['#l0 = loc("a.py":1:0)', ...steps].join("\n"));
      expect([found.isCut, usersFrame(found)?.file]).toEqual([true, "a.py"]);
    },
  );
});

describe("the text of a location", () => {
  test.each([
    'loc("a)")',
    'loc(fused<affine_set<(i) : (i >= 0)>>["a", #b])',
    'loc(callsite("a" at ... (3 more)))',
    `loc(${'"a"('.repeat(20_000)}unknown${")".repeat(20_001)}`,
  ])("ends at its own bracket: %#", (text) => expect(leadingLocation(`${text}: (more)`).end).toBe(text.length));

  test("gives its parts in order", () => {
    const parts = locationsIn(parseLocation('loc(fused[#a, callsite("f"("a.py":1:2) at unknown)])'));
    expect(parts.map(({ kind }) => kind)).toEqual(["fused", "alias", "callSite", "name", "file", "unknown"]);
  });

  test("has a place in its item, if it is in the pretty form", () => {
    const text = `func.func @f(%a: i1 a.py:1:2, %b: i1 loc("b")) {
      return #loc1
    } "f"(a.py:3:4)
      at b.py:5:6
    #loc1 = [unknown]`;
    const found = analyzed(text).items.flatMap((item) =>
      (item.prettyLocations ?? []).map((pretty) => {
        const { start, end } = placeSpan(item, pretty);
        return [text.slice(start, end).replace(/\s+/g, " "), pretty.text];
      }),
    );
    expect(found).toEqual([
      ["a.py:1:2", 'loc("a.py":1:2)'],
      ['"f"(a.py:3:4) at b.py:5:6', 'loc(callsite("f"("a.py":3:4) at "b.py":5:6))'],
      ["#loc1", "loc(#loc1)"],
      ["[unknown]", "loc(unknown)"],
    ]);
  });
});

describe("an op's name in its location", () => {
  const ALIASES = `#type = loc("MatMul:")
    #node = loc("model/dense/MatMul"("a.py":1:1))
    #stack = loc(callsite(#node at "main"("a.py":2:1)))
    #both = loc(fused[#type, #stack])
    #circle = loc(fused[#circle, #circle])`;

  test.each([
    ["loc(#both)", "model/dense/MatMul"],
    ['loc(fused["Add:", "block/add@__inference_f_9"])', "block/add"],
    ['loc("conv/Relu;conv/BiasAdd")', "conv/Relu"],
    ['loc("jit(f)/layer0/dot_general"(#stack))', "jit(f)/layer0/dot_general"],
    ['loc("jit:"("jit(f)/jit"(#stack)))', "jit(f)/jit"],
    ['["Add:", "block/add"(a.py:1:2)]', "block/add"],
    ['loc(callsite("a.py":1:1 at "main"("a.py":2:1)))', undefined],
    ["loc(#type)", undefined],
    ["loc(#circle)", undefined],
    ["loc(#missing)", undefined],
    ["", undefined],
  ])("%s", (location, name) => {
    const { op, context } = analyzed(`${ALIASES}\n"a.b"() : () -> () ${location}`);
    expect(nameInLocation(op, context)).toBe(name);
  });

  test("is shared by an island and the op that it wraps", () => {
    const { items, context } = analyzed('%c = tf_executor.island wraps "tf.NoOp"() : () -> () loc("init/NoOp")');
    expect(items.map((item) => nameInLocation(item as Op, context))).toEqual(["init/NoOp", "init/NoOp"]);
  });
});

describe("whose frame it is", () => {
  test.each([
    ["model.py", "user"],
    ["/home/me/tensorflow/train.py", "user"],
    ["/home/me/keras/train.py", "user"],
    ["/home/me/lib/layers.py", "user"],
    ["/venv/lib/python3.11/site-packages/transformers/bert.py", "package"],
    [OPS, "framework"],
    ["third_party/tensorflow/lite/python/lite.py", "framework"],
    ["/usr/lib/python3/dist-packages/tf_keras/src/engine/training.py", "framework"],
    ["C:\\Python311\\Lib\\site-packages\\keras\\src\\layers\\layer.py", "framework"],
    ["C:\\Python311\\Lib\\runpy.py", "framework"],
    ["/usr/lib/python3.11/threading.py", "framework"],
    ["/tmp/__autograph_generated_filex1_y.py", "framework"],
    ["<frozen runpy>", "framework"],
  ])("%s", (file, author) => expect(authorOf(file)).toBe(author));

  test("the user's innermost frame comes first, then a package's", () => {
    const inPackage = `callsite("${OPS}":1:0 at "site-packages/lib/x.py":2:0)`;
    expect(usersFrame(origin(`callsite(${inPackage} at callsite("a.py":3:0 at "a.py":4:0))`))?.line).toBe(3);
    expect(usersFrame(origin(inPackage))?.line).toBe(2);
    expect(usersFrame(origin(`"${OPS}":1:0`))).toBeUndefined();
  });
});
