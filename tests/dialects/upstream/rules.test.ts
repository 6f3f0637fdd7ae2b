import { describe, it } from "vitest";
import { expectError } from "../../support/mlir";
import { expectSlipFound, fixturesIn, within } from "./support";

const FIXTURES = fixturesIn(new URL("fixtures/", import.meta.url)).map(([, text]) => text);
const EXTENTS = "tensor<2xindex>";

describe("one op", () => {
  it.each([
    ["", "arith.constant 1 : ui8", "signless"],
    ["", '"arith.constant"() {value = 1 : i8} : () -> i32', "i8"],
    ["i32", "arith.extsi %a : i32 to i32", "makes a wider type"],
    ["f32", "arith.truncf %a : f32 to f64", "makes a narrower type"],
    ["f32", "arith.bitcast %a : f32 to i16", "of one width"],
    ["i32", "arith.index_cast %a : i32 to i64", "between index and an integer"],

    ["!shape.shape", "shape.rank %a : !shape.shape -> index", "must be !shape.size"],
    ["!shape.shape", `shape.broadcast %a : !shape.shape -> ${EXTENTS}`, "must be !shape.shape"],
    ["tensor<f32>", `shape.shape_of %a : tensor<f32> -> ${EXTENTS}`, "must have the shape [0]"],
    ["", `shape.const_shape [1] : ${EXTENTS}`, "must be tensor<1xindex>"],
    ["!shape.size", "shape.min %a, %a : !shape.size, !shape.size -> !shape.shape", "must be !shape.size"],
    ["index; !shape.shape", "shape.meet %a, %b : index, !shape.shape -> index", "two sizes"],
    [EXTENTS, `shape.cstr_broadcastable %a : ${EXTENTS}`, "at least 2 operands"],

    ["", "tensor.empty() : tensor<?xf32>", "1 dynamic dimension"],
    ["tensor<2xf32>", "tensor.extract %a[] : tensor<2xf32>", "indices for 0"],
    ["tensor<2xf32>", "tensor.cast %a : tensor<2xf32> to tensor<3xf32>", "must have the shape [2]"],
    ["tensor<2xf32>", "tensor.cast %a : tensor<2xf32> to tensor<2xi32>", "must have f32 elements"],
    ["tensor<2xf32>", "tensor.bitcast %a : tensor<2xf32> to tensor<2xi8>", "must have elements of 32 bits"],
    [
      "tensor<6xf32>; tensor<1xi32>",
      "tensor.reshape %a(%b) : (tensor<6xf32>, tensor<1xi32>) -> tensor<5xf32>",
      "must have 6 elements, not 5",
    ],
    [
      "tensor<6xf32>; index",
      '"tensor.extract_slice"(%a) {static_offsets = array<i64: 0>, static_sizes = array<i64: 6>, static_strides = array<i64: 1>} : (tensor<6xf32>) -> tensor<6xf32>',
      "operandSegmentSizes",
    ],
    ["i1", "%0 = scf.if %a -> i1 { scf.yield %a : i1 }", "needs an else region"],
  ])("%s: %s", (types, body, message) => void expectError(within(types, body), message));
});

describe("a slip in a fixture", () => {
  it.each([
    ["weights([1, 9])", "weights([1])", "2 branches, but 1 weight"],

    ["scf.yield %sum : f32", "scf.yield", "the loop carries 1"],
    ["scf.yield %0 : f32", "scf.yield %c : i1", "is i1, but the op's results have f32"],
    ["case -1", "case 2", "the case 2 twice"],
    ["scf.yield %1 : f32", "scf.yield", "An scf.yield in scf.execute_region"],
    ["^body(%after: f32)", "^body(%after: f16)", "the do region takes f16"],
    ["scf.yield %a : i32", "scf.yield %x : f32", "the loop carries i32"],
    ["%right: f32", "%right: i8", "a reduction of its operand takes f32"],
    ["(%x : f32) {\n    ^combine", "(%x, %x : f32, f32) {\n    ^combine", ["results have 1", "regions for 1"]],
    ["%one = arith.constant 1", "%one = arith.constant 0", ["must be positive", "must be positive"]],

    ["shape.assuming_yield %c : i1", "shape.assuming_yield", "the op's results have 1"],
    ["%extent: !shape.size", "%extent: index", "Argument #1 of the body of shape.reduce"],

    ["^element(%i: index, %j: index)", "^element(%i: index)", "a position in the result has 2"],
    ["[[0, 1], [2]]", "[[1, 0], [2]]", "once, in order"],
    ["[[0, 1], [2]]", "[[0], [1, 2]]", "must have the size 2 in dimension 0"],
    ["output_shape [6, %n, 2]", "output_shape [6, %n]", "each of 3 dimensions"],
    ["dim(1)", "dim(3)", "is 3, but must be in the range"],
    ["-> tensor<2x6x4xf32>", "-> tensor<2x5x4xf32>", "gives tensor<2x6x4xf32>"],
    ["[%n, 0] [1, 4]", "[%n, 0] [2, 4]", "must have the shape [2, 4]"],
    ["[2, %n] [1, 4]", "[-2, %n] [1, 4]", "must hold nothing below 0"],
    ["[0, 1] [%n, 2]", "[0] [%n, 2]", "'static_offsets'"],
    ["high[2, 0]", "high[3, 0]", "must have the shape [12, ?]"],
    ["gather_dims([1])", "gather_dims([2])", "in rising order"],
    ["gather_dims([1])", "gather_dims([0, 1])", "a dimension of size 2"],
    ["([1]) unique", "([1])", "needs 'unique'"],

    ["@limit(dense<4> : tensor<i32>)", "@limit", "needs an initial value"],
    ["global_load @count", "global_load @none", "There is no ml_program.global @none"],
    ["global_load_const @limit", "global_load_const @count", "that is not mutable"],
    ["global_store @count", "global_store @limit", "that is mutable"],
    ["@state(1.0 : f32) : f32", "@state : f16", ["must be f16", "must be f16"]],
    ["ml_program.return %0 : tensor<i32>", "ml_program.return", "@step returns 1"],
    ["ml_program.output %0 : f32", "", "Expected ml_program.output"],
    ["func private @declared", "func @declared", "can't be public"],
  ])("%j to %j", (right, wrong, messages) => expectSlipFound(FIXTURES, right, wrong, messages));
});
