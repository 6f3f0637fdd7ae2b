import { describe, it } from "vitest";
import { inFunction } from "../../support/mlir";
import { check, expectVerdict } from "../cases";

const FUNCTIONS = `
func.func private @three(tensor<3xf32>) -> tensor<3xf32>
func.func private @five(tensor<5xf32>) -> tensor<5xf32>
func.func private @any(tensor<*xf32>) -> tensor<*xf32>
func.func private @grow(tensor<3xf32>) -> tensor<5xf32>
func.func private @more(tensor<*xf32>) -> tensor<i1>
func.func private @more_of_five(tensor<5xf32>) -> tensor<i1>
func.func private @nothing(tensor<*xf32>)
module @library {}`;

describe("calls", () => {
  const options = 'config = "", config_proto = "", executor_type = ""';
  check(
    [
      [`PartitionedCall(i32) -> {f = @three, ${options}}`],
      [`StatefulPartitionedCall() -> {f = @three, ${options}}`, "passes 0 arguments, but @three takes 1"],
      [`PartitionedCall(3xf32) -> {f = @absent, ${options}}`, "@absent"],
      ["LegacyCall(3xf32; 3xf32) -> {f = @three}", "passes 2 arguments"],
      ["LegacyCall() -> {f = @library}", "@library is a builtin.module, but tf.LegacyCall needs a func.func"],
      ["TPUPartitionedCall(3xf32; i32) -> 3xf32 {f = @three}"],
      ["TPUPartitionedCall(i32) -> 3xf32 {f = @three}", "passes 0 arguments"],
      ['XlaCallModule() -> {version = 5, module = "", Sout = [], function_list = [@any]}'],
      ['XlaCallModule() -> {version = 5, module = "", Sout = [], function_list = [@any, @absent]}', "@absent"],
    ],
    FUNCTIONS,
  );
});

describe("functional control flow", () => {
  const branches = (then: string, otherwise: string) =>
    `{then_branch = ${then}, else_branch = ${otherwise}, is_stateless = true}`;
  const loop = (condition: string, body: string, more = "") =>
    `{cond = ${condition}, body = ${body}, is_stateless = true${more}}`;
  check(
    [
      [`If(i1; ?xf32) -> 3xf32 ${branches("@three", "@any")}`],
      [`If(i1) -> 3xf32 ${branches("@three", "@any")}`, "tf.If has 0 inputs and the branch @three has 1 argument"],
      [`If(i1; 3xi32) -> 3xf32 ${branches("@any", "@any")}`, "argument #0 of the branch @any is tensor<*xf32>"],
      [`If(i1; 3xf32) -> 3xf32 ${branches("@any", "@grow")}`, "result #0 of the branch @grow is tensor<5xf32>"],
      [`If(i1; ?xf32) -> ?xf32 ${branches("@three", "@five")}`, "No value fits argument #0"],
      ["Case(i32; 3xf32) -> 3xf32 {branches = [@any, @three], is_stateless = true}"],
      ["Case(1xi32; 3xf32) -> 3xf32 {branches = [@any], is_stateless = true}", "must be a scalar"],
      ["Case(i32; *xf32) -> *xf32 {branches = [@three, @any, @five], is_stateless = true}", "No value fits"],
      [`While(3xf32) -> 3xf32 ${loop("@more", "@three")}`],
      [`While(3xf32) -> 5xf32 ${loop("@more", "@any", ", shape_invariant")}`],
      [`While(3xf32) -> 5xf32 ${loop("@more", "@any")}`, "result #0 of tf.While is tensor<5xf32>"],
      [`While(3xf32) -> 3xf32 ${loop("@nothing", "@any")}`, "must have 1 result, but @nothing has 0 results"],
      [`While(*xf32) -> *xf32 ${loop("@more", "@grow")}`, "result #0 of the body @grow"],
      [`While(*xf32) -> *xf32 ${loop("@more_of_five", "@three")}`, "the condition @more_of_five"],
      ["ToBool(3xf32) -> i1"],
      ["ToBool(3xf32) -> 3xi1", "must be a scalar"],
    ],
    FUNCTIONS,
  );
});

describe("control flow with regions", () => {
  const types: Record<string, string> = { "%a": "tensor<i1>", "%b": "tensor<3xf32>", "%c": "tensor<i32>" };
  const typeOf = (value: string) => types[value] ?? types["%b"];
  const yields = (...values: string[]) => `"tf.Yield"(${values.join(", ")}) : (${values.map(typeOf).join(", ")}) -> ()`;
  const taking = (body: string) => `^entry(%x: tensor<3xf32>):\n${body}`;
  const withRegions = (name: string, operand: string, regions: string[]) =>
    `"tf.${name}"(${operand}) ${regions.length > 0 ? `({${regions.join("}, {")}})` : ""} ` +
    `{is_stateless = true} : (${typeOf(operand)}) -> tensor<3xf32>`;
  const loop = (condition: string, body = taking(yields("%x"))) =>
    withRegions("WhileRegion", "%b", [taking(condition), body]);
  const negated = '%y = "tf.Neg"(%x) : (tensor<3xf32>) -> tensor<3xf32>\n';
  const generator = (...regions: string[]) =>
    `"tf.GeneratorDatasetRegion"() ({${regions.join("}, {")}}) {output_types = [f32], ` +
    "output_shapes = [#tf_type.shape<3>], operandSegmentSizes = array<i32: 0, 0, 0>} : () -> tensor<!tf_type.variant>";

  it.each<[string, string | undefined]>([
    [withRegions("IfRegion", "%a", [yields("%b"), yields("%b")]), undefined],
    [withRegions("IfRegion", "%a", [yields("%b"), yields("%c")]), "result #0 of the else branch is tensor<i32>"],
    [withRegions("IfRegion", "%a", [yields(), yields("%b")]), "the then branch has 0 results"],
    [withRegions("CaseRegion", "%c", [yields("%b")]), undefined],
    [withRegions("CaseRegion", "%c", []), "needs a region for each branch"],
    [withRegions("CaseRegion", "%c", [yields("%b"), yields("%a")]), "result #0 of branch #1"],
    [loop(yields("%a")), undefined],
    [loop(yields("%a", "%x")), undefined],
    [loop(yields()), "but it yields 0 values"],
    [loop(yields("%c")), "must yield a tensor<i1> first"],
    [loop(negated + yields("%a", "%y")), "pass its arguments on unchanged"],
    [loop(yields("%a"), yields("%b")), "the body has 0 arguments"],
    [loop(yields("%a"), taking(yields("%c"))), "result #0 of the body is tensor<i32>"],
    [generator(yields("%b"), taking(yields("%x")), taking(yields())), undefined],
    [generator(taking(yields("%b")), taking(yields("%x")), taking(yields())), "the op passes it 0"],
    [generator(yields("%b"), yields("%b"), taking(yields())), "The next region"],
    [generator(yields("%b"), taking(yields("%x")), yields()), "The finalize region"],
  ])("%s", (op, error) => expectVerdict(inFunction(Object.values(types), op), error));
});
