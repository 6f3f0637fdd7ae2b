import { describe, expect, it } from "vitest";
import { AnalyzedDocument } from "../../server/src/analysis/analyzed-document";
import { attributeText } from "../../server/src/core/attributes";
import type { OpDefinition } from "../../server/src/core/op";
import { I1, I32 } from "../../server/src/core/types";
import { transformSection } from "../../server/src/engines/builtin";
import { enumKeyword, integer } from "../../server/src/format/attribute-directives";
import { withFormat, type FormatOptions } from "../../server/src/format/compile";
import { printOp } from "../../server/src/ir/printer";
import { dialects } from "../support/dialects";

const ONE = { name: "x" };
const MANY = { name: "xs", count: "many" } as const;
const RESULT = { name: "r" };

function define(format: string, facts: Partial<OpDefinition> = {}, options?: FormatOptions) {
  return withFormat(format, { name: "demo.op", operands: [], results: [], ...facts }, options);
}

/** Reads `demo.op` and `text` after it, where %a and %b are i32 and %f is f32. */
function read(definition: OpDefinition, text: string) {
  const registry: typeof dialects = {
    ...dialects,
    resolveCustomOp: (name, ...rest) =>
      name === definition.name ? { name, definition } : dialects.resolveCustomOp(name, ...rest),
  };
  const source = `func.func @test(%a: i32, %b: i32, %f: f32) {\n  demo.op${text}\n  return\n}`;
  const document = new AnalyzedDocument(source, registry, { splitsSections: false });
  const outcome = transformSection(document, document.syntax.sections.first!, [], ({ unit }) =>
    unit.module.postorder().find((op) => op.name === definition.name),
  );
  if ("errors" in outcome) throw new Error(outcome.errors[0].message);
  const op = outcome.value!;
  return {
    printed: printOp(op, undefined),
    operands: op.operands.map((value) => value.name!.text).join(" "),
    results: op.results.map((value) => value.type?.text).join(" "),
    attributes: Array.from(op.attributes, ([name, value]) => `${name} = ${attributeText(value)}`).join(", "),
  };
}

function expectRead(definition: OpDefinition, text: string, meaning: object = {}) {
  expect(read(definition, text)).toMatchObject({ printed: `demo.op${text}`, ...meaning });
}

describe("operands and types", () => {
  it("puts operands in the order of their groups", () => {
    const op = define("$xs 'into' $x ':' type($x)", { operands: [ONE, { ...MANY, impliedType: I32 }] });
    expectRead(op, " %a, %b into %f : f32", { operands: "%f %a %b" });
  });

  it("copies and derives types", () => {
    const op = define(
      "$x ':' type($x)",
      { operands: [ONE], results: [RESULT, { name: "flag" }] },
      { sameTypeAs: { r: "x" }, derivedTypes: { flag: ["x", () => I1] } },
    );
    expectRead(op, " %f : f32", { results: "f32 i1" });
  });

  it("spreads a function type over all operands", () => {
    const op = define("$x '(' $xs ')' ':' functional-type(all-operands, $r)", {
      operands: [ONE, MANY],
      results: [RESULT],
    });
    expectRead(op, " %f(%a, %b) : (f32, i32, i32) -> i1", { results: "i1" });
    expect(() => read(op, " %f(%a) : (f32) -> i1")).toThrow("2 operands, but types for 1");
  });

  it("leaves out an optional group", () => {
    const op = define("~ ('[' $xs^ ']')? (':' type($xs)^)?", { operands: [MANY] });
    expectRead(op, "[%a] : i32");
    expectRead(op, "");
    expect(() => read(op, " : i32")).toThrow("0 operands, but types for 1");
  });

  it("records the sizes of segments, and the places of operands in an index list", () => {
    const operands = ["low", "high"].map((name) => ({ ...MANY, name, impliedType: I32 }));
    const op = define("'[' $low ']' index-list($high, $fixed) attr-dict", {
      operands,
      traits: ["AttrSizedOperandSegments"],
    });
    expectRead(op, " [%a, %a] [-1, %b]", {
      attributes: "fixed = array<i64: -1, -9223372036854775808>, operandSegmentSizes = array<i32: 2, 1>",
    });
  });
});

describe("a format that names no group", () => {
  const TYPES = "':' functional-type(all-operands, all-results)";

  it("serves an op of any groups, or of none", () => {
    for (const groups of [
      { operands: [ONE, MANY], results: [RESULT] },
      { operands: undefined, results: undefined },
    ])
      expectRead(define(`all-operands ${TYPES}`, groups), " %f, %a : (f32, i32) -> i1", {
        operands: "%f %a",
        results: "i1",
      });
  });

  it("counts the operands", () => {
    const op = define(`operands(2) ${TYPES}`, { operands: [MANY] });
    expectRead(op, " %a, %b : (i32, i32) -> ()");
    expect(() => read(op, " %a : (i32) -> ()")).toThrow("Expected ','");
    expect(() => read(op, " %a, %b : (i32) -> ()")).toThrow("2 operands, but types for 1");
  });
});

describe("attributes", () => {
  const custom = { mode: () => enumKeyword("mode", ["up", "down"]) };
  const op = define("flag('fast', $isFast) (custom(mode)^)? integer($n) integers($list) attr-dict", {}, { custom });

  it("reads short forms", () => {
    expectRead(op, " fast down 9007199254740993 [1, -2] {other}", {
      attributes: "isFast = unit, mode = 1 : i64, n = 9007199254740993 : i64, list = array<i64: 1, -2>, other = unit",
    });
    expectRead(op, " 0 []", { attributes: "n = 0 : i64, list = array<i64>" });
  });

  it("takes a short form from the attribute's kind, or from a directive's argument", () => {
    const attributes = [{ name: "n", kind: "integer" }, { name: "other" }] as const;
    const options: FormatOptions = {
      shortForm: ({ name, kind }) => (kind === "integer" ? integer(name, I32) : undefined),
      custom: { number: (_, name) => integer(name) },
    };
    const clauses = define("key(size) $n ',' $other (key(step) custom(number, $m)^)?", { attributes }, options);
    expectRead(clauses, " size = 1, 2 : i8 step = 3", { attributes: "n = 1 : i32, other = 2 : i8, m = 3 : i64" });
    expectRead(clauses, " size = 1, 2 : i8");
  });

  it("prints the generic form of what a short form can't say", () => {
    expect(read(op, " 0 [] {mode = 7}").printed).toBe(
      '"demo.op"() {n = 0 : i64, list = array<i64>, mode = 7} : () -> ()',
    );
  });
});

it("reads any number of regions", () => {
  expectRead(define("regions"), " {\n}, {\n}");
  expectRead(define("regions"), "");
});

it.each([
  ["$x", "gives no type for $x"],
  ["$y", "no operand or attribute"],
  ["type($y)", "no operand or result"],
  ["type($x, $x)", "the brackets of type"],
  ["(type($x)^)?", "start can't be recognised"],
  ["(':' type($x))?", "no usable ^ anchor"],
  ["all-operands", "gives no type for $all-operands"],
  ["$x type(all-operands)", "has not read all-operands"],
  ["custom()", "the brackets of custom"],
  ["('a'", "ends too soon"],
  ["custom(missing)", "no custom directive missing"],
  ["operand", "unknown element operand"],
])("refuses the format %s", (format, message) => {
  expect(() => define(format, { operands: [ONE] })).toThrow(message);
});
