import { infers, warns } from "./cases";

infers([
  ["TensorListFromTensor(4x8xf32; 1xi32) -> !variant", 0],
  ["TensorListSetItem(!variant; i32; 8xf32) -> !variant", 0],
  ["LookupTableSizeV2(!resource) -> i64"],
  ["TPUReplicatedOutput(2x3xf32) -> 2x3xf32; 2x3xf32"],
  ['VariableV2() -> 8x!f32ref {container = "", shared_name = "b", shape = #tf_type.shape<8>}'],
]);

warns([["TensorListPushBack(!variant; 8xf32) -> 2x!variant", "the ranks 1 and 0 don't agree"]]);
