// Calls. TensorFlow counts their arguments, and compares neither types nor results.
import type { AttributeMap } from "../../core/attributes";
import type { ResourceEffect } from "../../core/effects";
import { all, each, facts, type Refinements } from "../assemble";
import { calls, passes, plainCall } from "../calls";
import { arrayElements } from "../constants";
import { checkedCalls, needArguments, type CalleeCheck } from "./callees";
import { orderedBy } from "./resources";

const MAPPING_DATASETS = [
  ...["Map", "MapAndBatch", "FlatMap", "ExperimentalMap", "ExperimentalMapAndBatch"].map((name) => `${name}Dataset`),
  ...["ParallelMapDataset", "ParallelMapDatasetV2"],
];

const checkArguments: CalleeCheck = ([callee], _, op) =>
  needArguments(callee, op.definition!.calls![0].passing!(op).operands!.length, op);

const COMPILED = calls(plainCall("function", "the function compiled by XLA"));

/** A module that calls back into TensorFlow talks to the host. */
function hostEffects(attributes: AttributeMap): ResourceEffect[] {
  if (!arrayElements(attributes.get("function_list"))?.length) return [];
  return ["Send", "Recv", "XlaHostCompute"].map((resource) => ({ effect: "writes", resource }));
}

export const CALLS: Refinements = {
  ...each(["PartitionedCall", "StatefulPartitionedCall", "LegacyCall"], checkedCalls([plainCall("f")], checkArguments)),
  // Its last operand is a device's ordinal.
  TPUPartitionedCall: checkedCalls([{ ...plainCall("f"), passing: passes(0, -1) }], checkArguments),
  // Its first operand is the device.
  RemoteCall: calls(plainCall("f", "the function run remotely", passes(1))),
  XlaLaunch: all(COMPILED, facts({ program: { resource: "XlaLaunch" } }), orderedBy("device")),
  XlaLaunchV2: COMPILED,
  XlaCallModule: all(
    checkedCalls([{ attribute: "function_list", role: "function # that the StableHLO module calls", runs: "unknown" }]),
    facts({
      actsThrough: "callees",
      resourceEffects: hostEffects,
      effectsFrom: (attributes) => hostEffects(attributes).map(({ effect }) => effect),
    }),
  ),
  BatchFunction: checkedCalls([{ attribute: "f", role: "the function run on each batch", runs: "unknown" }]),
  SymbolicGradient: calls({ attribute: "f", role: "the function to differentiate", runs: "unknown" }),
  ReduceDataset: all(calls({ attribute: "f", role: "the reducer", runs: "unknown" }), facts({ hasUnequalLists: true })),
  ...each(MAPPING_DATASETS, calls({ attribute: "f", role: "the function mapped over the dataset", runs: "unknown" })),
};
