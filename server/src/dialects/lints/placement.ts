// Device and sharding annotations that a pass of the TPU bridge will refuse.
import { attributeText, numberValue, stringValue, type Attribute } from "../../core/attributes";
import { dialectOf } from "../../core/dialect";
import type { Finding, OpView } from "../../core/op";
import { shortened } from "../../text/wording";
import { integersOf } from "../constants";
import { LAUNCH } from "../tf-device";

const PARTITIONED_INPUTS = ["tf.TPUPartitionedInput", "tf.TPUPartitionedInputV2"];
const PARTITION_ATTRIBUTES = ["_XlaSharding", "partition_dims", "partition_dim"];

export function checkLaunchDevice(op: OpView): Finding | undefined {
  const own = op.attribute("device");
  if (!stringValue(own) || dialectOf(op.name) !== "tf") return undefined;
  let launch = op.parent;
  while (launch && launch.name !== LAUNCH) launch = launch.parent;
  const device = launch?.isUnderstood ? launch.attribute("device") : undefined;
  if (!launch || device?.kind !== "string" || stringValue(device) === stringValue(own)) return undefined;
  const [found, expected] = [own!, device].map((attribute) => shortened(attributeText(attribute)));
  return {
    code: "device-conflict",
    severity: "warning",
    message: `This op is on the device ${found}, but the launch around it is on ${expected}.`,
    attribute: "device",
    related: { op: launch, message: "The launch" },
  };
}

/** Equal for equal values, however they are spelled. */
function valueKey(name: string, attribute: Attribute | undefined): string {
  if (!attribute) return name === "partition_dim" ? "0" : "";
  if (attribute.kind === "integer") return String(numberValue(attribute));
  return attribute.kind === "string" ? `"${stringValue(attribute)}` : (integersOf(attribute)?.join() ?? "");
}

export function checkPartitionedInputs(op: OpView): Finding | undefined {
  if (op.name !== "tf.TPUReplicatedInput") return undefined;
  const inputs = op.operandTypes.flatMap((_, index) => {
    const source = op.definingOp(index);
    return source?.isUnderstood && PARTITIONED_INPUTS.includes(source.name) ? [{ index, source }] : [];
  });
  for (const { index, source } of inputs.slice(1)) {
    const first = inputs[0];
    const name = PARTITION_ATTRIBUTES.find(
      (key) => valueKey(key, source.attribute(key)) !== valueKey(key, first.source.attribute(key)),
    );
    if (name === undefined) continue;
    const [found, expected] = [source, first.source].map((input) => {
      const value = input.attribute(name);
      return value ? shortened(attributeText(value)) : "none";
    });
    return {
      code: "partition-conflict",
      severity: "warning",
      message: `The partitioned inputs disagree on ${name}: operand #${first.index} has ${expected}, but operand #${index} has ${found}.`,
      related: { op: source, message: `Operand #${index}` },
    };
  }
  return undefined;
}
