import { describe, expect, it } from "vitest";
import { splitIntoGroups } from "../../../server/src/core/value-groups";
import { inputsOf, isApplication, type Term } from "../../../server/src/dialects/catalog/entries";
import { isKnownOperator } from "../../../server/src/dialects/catalog/evaluate";
import { catalog, dialects } from "../../support/dialects";
import { errorsOf, generic } from "../../support/mlir";

const CATALOGUED = dialects.all.map(({ name }) => name).filter((name) => catalog.dataOf(name));

function attributeOf(op: string, name: string) {
  return catalog.op(op)!.attributes!.find((attribute) => attribute.name === name);
}

describe("definitions", () => {
  it.each([
    [
      "tf.ConcatV2",
      {
        operands: [{ name: "values", count: "many" }, { name: "axis" }],
        results: [{ name: "output" }],
        otherAttributeNames: ["N", "T", "Tidx"],
        regionCount: 0,
        isTerminator: false,
      },
    ],
    ["tf.IfRegion", { regionCount: 2, regionKind: "sequence", hasSingleBlocks: true, implicitTerminator: "tf.Yield" }],
    ["tf.CaseRegion", { regionCount: undefined }],
    ["tfg.graph", { regionKind: "graph" }],
    ["scf.condition", { isTerminator: true, parents: ["scf.while"] }],
    ["cf.cond_br", { successorCount: 2, operands: [{ impliedType: { text: "i1" } }, {}, {}] }],
    ["shape.function_library", { isSymbol: true, isSymbolTable: true, isIsolated: true, regionKind: undefined }],
    ["tensor.pack", { operands: [{}, {}, { name: "padding_value", count: "optional" }, { count: "many" }] }],
  ])("describes %s", (name, facts) => expect(catalog.op(name)).toMatchObject(facts));

  it.each([
    ["tf.AddV2", []],
    ["tf.ReadVariableOp", ["reads"]],
    ["tf.AssignAddVariableOp", ["reads", "writes"]],
    ["tf.StatefulPartitionedCall", undefined],
    ["tf.DecodeBmp", []],
    ["tf.WriteFile", undefined],
  ])("knows the effects of %s", (name, effects) => expect(catalog.op(name)!.effects).toEqual(effects));

  it.each([
    ["tf.Conv2D", "padding", { kind: "string", example: '"SAME"', optional: undefined }],
    ["tf.Conv2D", "data_format", { optional: true }],
    ["tfl.conv_2d", "stride_h", { kind: "integer", valueType: { text: "i32" } }],
    ["stablehlo.transpose", "permutation", { kind: "denseArray", valueType: { text: "i64" } }],
    ["mhlo.compare", "comparison_direction", { kind: "dialect", dialectName: "mhlo.comparison_direction" }],
    ["mhlo.rng_bit_generator", "rng_algorithm", { example: "#mhlo.rng_algorithm<DEFAULT>" }],
  ])("describes the attribute of %s, %s", (op, name, facts) => expect(attributeOf(op, name)).toMatchObject(facts));

  it("only describes an op that MLIR doesn't register", () => {
    expect(catalog.op("tf.DecodeBmp")).toMatchObject({
      otherAttributeNames: ["channels"],
      unregistered: { operands: [{ name: "contents" }] },
    });
    expect(errorsOf(generic("tf.DecodeBmp", [], ["i1", "i1"], 'channels = "many"'))).toEqual([]);
  });

  it("has nothing for a name that it lacks", () => {
    expect(["tf.constructor", "nowhere.op", "tf"].map((name) => catalog.op(name))).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
    expect(catalog.opNames("nowhere")).toEqual([]);
  });
});

describe.each(CATALOGUED)("the data of %s", (dialect) => {
  it("uses only operators that can be evaluated", () => {
    const operators = (term: Term): string[] =>
      isApplication(term) ? [term[0], ...inputsOf(term).flatMap(operators)] : [];
    const used = catalog.dataOf(dialect)!.terms.flatMap(operators);
    expect(used.length).toBeGreaterThan(0);
    expect(used.filter((operator) => !isKnownOperator(operator))).toEqual([]);
  });

  it("gives examples that parse, and that meet their constraints", () => {
    const faults = catalog.opNames(dialect).flatMap((name) => {
      const { attributes = [], operands = [], results = [] } = catalog.op(name)!;
      const written = attributes.filter(({ example }) => example).map((each) => `${each.name} = ${each.example}`);
      if (written.length === 0) return [];
      const [inputs, outputs] = [operands, results].map((groups) => groups.map(() => "tensor<f32>"));
      const text = generic(name, inputs.slice(0, 26), outputs, written.join(", "));
      return errorsOf(text).filter(
        ({ code, message }) => ["syntax", "internal"].includes(code) || /^The attribute .* but it is /.test(message),
      );
    });
    expect(faults.map(({ message }) => message)).toEqual([]);
  });
});

describe("splitIntoGroups", () => {
  const [one, many, optional] = [
    { name: "a" },
    { name: "b", count: "many" },
    { name: "c", count: "optional" },
  ] as const;

  it.each([
    [[one, many, one], [1, 2, 3, 4], undefined, [[1], [2, 3], [4]]],
    [
      [many, many],
      [1, 2, 3, 4],
      undefined,
      [
        [1, 2],
        [3, 4],
      ],
    ],
    [
      [many, optional, many],
      [1, 2, 3],
      [0, 1, 2],
      [[], [1], [2, 3]],
    ],
    [[one, one], [1], undefined, undefined],
    [[one, optional], [1, 2, 3], undefined, undefined],
    [[many, many], [1], [2, -1], undefined],
    [[one, many], [1, 2], [0, 2], undefined],
  ])("splits case %#", (groups, values, sizes, expected) => {
    expect(splitIntoGroups(groups, values, sizes)).toEqual(expected);
  });
});
