// Calls. TensorFlow counts their arguments, and compares neither types nor results.
import { all, each, facts, type Refinements } from "../assemble";
import { calls, passes, plainCall } from "../calls";
import { checkedCalls, needArguments, type CalleeCheck } from "./callees";

const MAPPING_DATASETS = [
  ...["Map", "MapAndBatch", "FlatMap", "ExperimentalMap", "ExperimentalMapAndBatch"].map((name) => `${name}Dataset`),
  ...["ParallelMapDataset", "ParallelMapDatasetV2"],
];

const checkArguments: CalleeCheck = ([callee], _, op) =>
  needArguments(callee, op.definition!.calls![0].passing!(op).operands!.length, op);

export const CALLS: Refinements = {
  ...each(["PartitionedCall", "StatefulPartitionedCall", "LegacyCall"], checkedCalls([plainCall("f")], checkArguments)),
  // Its last operand is a device's ordinal.
  TPUPartitionedCall: checkedCalls([{ ...plainCall("f"), passing: passes(0, -1) }], checkArguments),
  // Its first operand is the device.
  RemoteCall: calls(plainCall("f", "the function run remotely", passes(1))),
  ...each(["XlaLaunch", "XlaLaunchV2"], calls(plainCall("function", "the function compiled by XLA"))),
  XlaCallModule: all(
    checkedCalls([{ attribute: "function_list", role: "function # that the StableHLO module calls", runs: "unknown" }]),
    facts({ actsThrough: "callees" }),
  ),
  BatchFunction: checkedCalls([{ attribute: "f", role: "the function run on each batch", runs: "unknown" }]),
  SymbolicGradient: calls({ attribute: "f", role: "the function to differentiate", runs: "unknown" }),
  ReduceDataset: calls({ attribute: "f", role: "the reducer", runs: "unknown" }),
  ...each(MAPPING_DATASETS, calls({ attribute: "f", role: "the function mapped over the dataset", runs: "unknown" })),
};
