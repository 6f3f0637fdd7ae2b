import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { diagnose, errorsOf, expectError, expectRoundTrip, expectValid, opt } from "../../support/mlir";

const MODEL = readFileSync(new URL("../../fixtures/sharded.mlir", import.meta.url), "utf8");
const T = "tensor<8x8xf32>";

/** %a is split along "x" in dimension 0, and %b has no sharding. */
const inModule = (body: string) => `sdy.mesh @m = <["x"=8, "y"=2]>
func.func @f(%a: ${T} {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}, %b: ${T}, %t: !stablehlo.token) {
  ${body}
  return
}`;
const annotated = (attribute: string) => inModule(`%0 = stablehlo.abs %a {${attribute}} : ${T}`);

test("every op is valid and prints as it is written", () => expectRoundTrip(MODEL));

test("the generic form has the attributes of the custom one", () => {
  const generic = `%1 = "sdy.reshard"(%a) <{sharding = #sdy.sharding<@m,[{ "y" },{}]>}> : (${T}) -> ${T}`;
  const text = inModule(
    `%0 = sdy.reshard %a <@m, [{"y"}, {}]> : ${T}\n${generic}\n"tf.Keep"(%0, %1) : (${T}, ${T}) -> ()`,
  );
  expect(opt(text, "cse")).toContain('"tf.Keep"(%0, %0)');
});

test("an alias may stand for an attribute or for a part of one", () => {
  const aliases = '#s = #sdy.sharding<@m, [{"x"}, {}]>\n#mesh = #sdy.mesh<["z"=2]>\n';
  expectValid(aliases + annotated("sdy.sharding = #sdy.sharding_per_value<[#s]>"));
  expectValid(`${aliases}sdy.mesh @m = #mesh`.replace("@m,", "@n,"));
  const use = `%0 = sdy.data_flow_edge %b sharding=#s : ${T}`;
  expectError(aliases.replace('"x"', '"q"') + inModule(use), 'the axis "q"');
});

test.each([
  ['<["a"=0]>', "at least 1"],
  ['<["a"=2, "a"=2]>', "twice"],
  ['<["a"=2], device_ids=[0]>', "2 devices, but its device_ids lists 1"],
  ['<["a"=2], device_ids=[1, 2]>', "each number from 0 to 1"],
  ["<[], device_ids=[-1]>", "negative"],
])("the mesh %s is refused", (mesh, error) => {
  expectError(`sdy.mesh @m = ${mesh}`, error);
});

test.each([
  ['<@m, [{"z"}, {}]>', 'the axis "z", which its mesh lacks'],
  ['<@m, [{"x"}]>', `1 dimension, but ${T} has 2`],
  ['<@m, [{"x"}, {"x"}]>', '"x" twice'],
  ['<@m, [{"x":(1)2, "x":(2)2}, {}]>', 'as {"x":(1)4}'],
  ['<@m, [{"x":(1)4}, {"x":(2)4}]>', "overlap"],
  ['<@m, [{"x"}, {"x":(2)2}]>', "overlap"],
  ['<@m, [{"x":(1)8}, {}]>', "the whole axis"],
  ['<@m, [{"x":(3)2}, {}]>', "doesn't divide"],
  ["<@m, [{}p0, {}]>", "a priority"],
  ["<@m, [{?}p01, {}]>", "leading zero"],
  ['<@m, [{}, {}], replicated={"y", "x"}>', 'order of the mesh, {"x", "y"}'],
  ["<mesh<[], device_ids=[0]>, [{}, {}]>", "single device"],
  ["<@f, [{}, {}]>", "@f is a func.func"],
  ["<@absent, [{}, {}]>", "@absent is not defined"],
])("the sharding %s is refused wherever it stands", (sharding, error) => {
  expectError(inModule(`%0 = sdy.sharding_constraint %a ${sharding} : ${T}`), error);
  expectError(annotated(`sdy.sharding = #sdy.sharding_per_value<[${sharding}]>`), error);
  expectError(`${inModule("")}\nfunc.func private @g() -> (${T} {sdy.sharding = #sdy.sharding${sharding}})`, error);
});

test("a near miss of an axis or a mesh is named, on the op's line", () => {
  const wrong = (from: string, to: string) =>
    errorsOf(MODEL.replace(from, to)).map(({ line, message }) => [line, message]);
  expect(wrong('replicated={"model"}', 'replicated={"modle"}')).toEqual([[8, expect.stringContaining('mean "model"')]]);
  expect(wrong("%sum <@grid", "%sum <@gridd")).toEqual([[8, expect.stringContaining("mean @grid")]]);
});

test.each([
  ["sdy.sharding = #sdy.sharding<@m, [{}, {}]>", "must be a #sdy.sharding_per_value"],
  ["sdy.sharding = #sdy.sharding_per_value<[]>", "1 result, but 0 shardings"],
  ["sdy.sharding_rule = #sdy.op_sharding_rule<([i])->([i, j]) {i=8, j=8}>", "gives operand #0 1 dimension"],
  ["sdy.sharding_rule = #sdy.op_sharding_rule<([i, i])->([i, j]) {i=8, j=8}>", "the factor i twice"],
  ["sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, z_2]) {i=8, j=8}>", "no size for the factor z_2"],
  ["sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, j]) {j=8, i=8}>", "the next factor in order"],
  ["sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, j]) {i=8, j=8, k=2}>", "k in no operand"],
  ["sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, j]) {i=8, j=8} reduction={j}>", "reduces the factor j"],
  ['sdy.propagation_edges = #sdy.propagation_edges<[{step-1 = [{"x" = operand-0 -> [result-1]}]}]>', "has 1 result"],
  ['sdy.propagation_edges = #sdy.propagation_edges<[{step-1 = [{"z" = operand-0 -> [result-0]}]}]>', 'the axis "z"'],
  ["sdy.result_propagation_edges = [1]", "an array of"],
])("%s is refused", (attribute, error) => {
  expectError(annotated(attribute), error);
});

test.each([
  ['all_gather [{"x":(4)2}, {}] %a out_sharding=<@m, [{"x":(1)4}, {}]>', undefined],
  ['all_gather [{"x":(1)2}, {}] %a out_sharding=<@m, [{"x":(2)4}, {}]>', "from the end of dimension 0"],
  ['all_gather [{"x"}, {}] %b out_sharding=<@m, [{}, {}]>', "an operand that has a sharding"],
  ['all_gather [{"x"}] %a out_sharding=<@m, [{}, {}]>', "lists axes for 1 dimension"],
  ['all_gather [{"x"}, {}] %a out_sharding=<mesh<["x"=8]>, [{}, {}]>', "but its operand over"],
  ['all_slice [{"y"}, {}] %b out_sharding=<@m, [{"y"}, {}]>', undefined],
  ['all_slice [{"y"}, {}] %a out_sharding=<@m, [{"y"}, {}]>', 'the op gives {"x", "y"}'],
  ['all_to_all [{"x"}: 0->2] %a out_sharding=<@m, [{}, {"x"}]>', "names dimension 2"],
  ['all_reduce {"x"} %a out_sharding=<@m, [{"x"}, {}]>', "splits a dimension"],
  ['collective_permute %a out_sharding=<@m, [{"y"}, {}]>', "into 2 parts, but its operand has 8"],
  ['sharded_to_unreduced [{"x"}, {}] %a out_sharding=<@m, [{}, {}]>', 'the op gives {"x"}'],
  ['replicated_to_unreduced {} %a out_sharding=<@m, [{"x"}, {}]>', "at least one axis"],
  ["propagation_barrier %a allowed_direction=BOTH", "NONE, FORWARD or BACKWARD"],
])("sdy.%s", (op, error) => {
  const text = inModule(`%0 = sdy.${op} : ${T}`);
  expect(errorsOf(text).map(({ message }) => message)).toEqual(error ? [expect.stringContaining(error)] : []);
});

test.each([
  ['manual_axes={"data"}', 'manual_axes={"rows"}', 'the axis "rows"'],
  ['in_shardings=[<@grid, [{"data"}, {"model"}]', 'in_shardings=[<@grid, [{"model", "data"}, {}]', "before the others"],
  ['in_shardings=[<@grid, [{"data"}', "in_shardings=[<@grid, [{}", "one device's part of tensor<8x1024xf32> is"],
  ["out_shardings=[<@grid", "out_shardings=[<@turned", "over one mesh"],
  ['%local <@grid, [{}, {"model"}]', '%local <@grid, [{}, {"data"}]', "has made manual"],
  ["sdy.return %given : tensor<8x1024xf32>", "sdy.return", "has 0 values"],
  ["return %last", "return %named", "nothing else may use"],
  ["func_data_flow_edge %w", "func_data_flow_edge %x", "nothing else may use"],
  ["data_flow_edge %named", "data_flow_edge %cut", "the result of sdy.all_slice"],
])("%s can't become %s", (from, to, error) => {
  expectError(MODEL.replace(from, to), error);
});

test("an argument of a manual computation is no longer sharded along the manual axes", () => {
  const gather = 'sdy.all_gather [{}, {"model"}] %part out_sharding=<@grid, [{}, {}]>';
  expectValid(MODEL.replace("stablehlo.negate %part", gather));
});

test("a token's sharding has no dimensions", () => {
  expectValid(inModule("%0 = sdy.reshard %t <@m, []> : !stablehlo.token"));
  expectError(inModule("%0 = sdy.reshard %t <@m, [{}]> : !stablehlo.token"), "has no shape");
});

describe("cse", () => {
  const isMerged = (first: string, second: string = first) => {
    const text = inModule(`%0 = ${first} : ${T}\n%1 = ${second} : ${T}\n"tf.Keep"(%0, %1) : (${T}, ${T}) -> ()`);
    expect(diagnose(text).filter(({ severity }) => severity === "error")).toEqual([]);
    return opt(text, "cse").includes("(%0, %0)");
  };

  test("merges reshards and constants, and keeps constraints and collectives", () => {
    expect(isMerged("sdy.reshard %a <@m, [{}, {}]>")).toBe(true);
    expect(isMerged("sdy.constant dense<1.0>")).toBe(true);
    expect(isMerged("sdy.reshard %a <@m, [{}, {}]>", "sdy.reshard %a <@m, [{?}, {}]>")).toBe(false);
    expect(isMerged("sdy.sharding_constraint %a <@m, [{}, {}]>")).toBe(false);
    expect(isMerged('sdy.all_gather [{"x"}, {}] %a out_sharding=<@m, [{}, {}]>')).toBe(false);
  });

  test("heeds the order of StableHLO's operands, though not of MHLO's", () => {
    expect(isMerged("stablehlo.multiply %a, %b", "stablehlo.multiply %b, %a")).toBe(false);
    expect(isMerged("mhlo.multiply %a, %b", "mhlo.multiply %b, %a")).toBe(true);
  });
});
