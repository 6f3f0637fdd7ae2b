// What ops do to resources and which ones their values stand for, where the catalog can't say.
import { integerValue, stringValue, type AttributeMap } from "../../core/attributes";
import { each, facts, type Refinement, type Refinements } from "../assemble";
import { arrayElements } from "../constants";

const HANDLE_NAMES = ["container", "shared_name"];
const RENDEZVOUS = ["send_device", "send_device_incarnation", "recv_device", "tensor_name"];
const EMBEDDING_BATCHES = ["", "ArbitraryTensor", "Integer", "RaggedTensor", "Sparse", "SparseTensor"];

/** Its own effect is ordered only against those of ops with the same values in these attributes. */
export function orderedBy(...attributes: string[]): Refinement {
  return facts({ resourceInstance: (setting) => attributes.map(setting) });
}

/** The op that gives back this many operands as they are. */
export function identityOf(count: number): string {
  return ["tf.NoOp", "tf.Identity"][count] ?? "tf.IdentityN";
}

function isUpdated(attributes: AttributeMap, variable: number): boolean {
  return integerValue(arrayElements(attributes.get("device_var_updates_indices"))?.[variable])! >= 0;
}

export const RESOURCES: Refinements = {
  ...each(["Identity", "IdentityN"], facts({ forwardsResources: "in place" })),
  TPUReplicatedInput: facts({ forwardsResources: "any" }),
  ...each(
    ["VarHandleOp", "SummaryWriter"],
    facts({ handleNames: (attributes) => HANDLE_NAMES.map((name) => stringValue(attributes.get(name))) }),
  ),
  _TfrtGetResource: facts({
    handleNames: (attributes, result) =>
      HANDLE_NAMES.map((name) => stringValue(arrayElements(attributes.get(name))?.[result])),
  }),

  TPUExecute: facts({ program: { resource: "TPUExecute" } }),
  TPUExecuteAndUpdateVariables: facts({ program: { resource: "TPUExecute", updates: isUpdated } }),
  _XlaRun: facts({ program: { resource: "_XlaRun" } }),
  WriteTrainingPredictions: facts({
    resourceEffects: () => [{ effect: "writes", resource: "WriteTrainingPredictions" }],
  }),

  RandomUniform: facts({ resourceInstance: "own" }),
  GlobalIterId: facts({ resourceInstance: "none" }),
  NcclAllReduce: orderedBy("device"),
  ...each(["_Send", "_Recv", "_HostSend", "_HostRecv"], orderedBy(...RENDEZVOUS)),
  ...each(["_XlaRecvAtHost", "_XlaRecvAtHostV2", "_XlaSendFromHost", "_XlaSendFromHostV2"], orderedBy("key")),
  ...each(
    EMBEDDING_BATCHES.map((kind) => `EnqueueTPUEmbedding${kind}Batch`),
    facts({ resourceInstance: (setting) => [setting("device"), setting("device_ordinal") ?? -1] }),
  ),
};
