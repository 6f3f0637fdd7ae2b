import { describeOp, VALID } from "./describe-op";

describeOp("tuple", { in: ["f32", ["2xi8", "token"]], out: [["f32", ["2xi8", "token"]]] }, [
  [{ out: [["f32"]] }, "must be tuple<tensor<f32>, tuple<tensor<2xi8>"],
]);

describeOp("get_tuple_element", { in: [["f32", "2xi8"]], out: ["2xi8"], attributes: { index: "1 : i32" } }, [
  [{ out: ["?xi8"] }, VALID],
  [{ out: ["f32"] }, "must be tensor<2xi8>"],
  [{ attributes: { index: "2 : i32" } }, "is 2, but must name one of the tuple's 2 elements"],
]);
