// Which attributes put an op on a device, and which ops hand their device down to the ops inside them.
import { stringValue } from "../../core/attributes";
import type { OpView } from "../../core/op";
import { arrayElements } from "../constants";
import { CLUSTER, CLUSTER_FUNC, LAUNCH } from "../tf-device";

const REPLICATE = "tf_device.replicate";
const TAC_DEVICE = "tac.device";
const OUTSIDE_COMPILATION = "_xla_outside_compilation";
const COMPILE_DEVICE_TYPE = "_xla_compile_device_type";

/** The first that is set counts: the placer's choice comes before the user's request. */
const DEVICE_ATTRIBUTES = ["_mlir_assigned_device", "_mlir_device", "device", TAC_DEVICE];

export interface DeviceSetting {
  readonly device: string;
  /** The attribute that says so. */
  readonly attribute: string;
}

function firstSet(op: OpView, attributes: readonly string[]): DeviceSetting | undefined {
  for (const attribute of attributes) {
    const device = stringValue(op.attribute(attribute));
    if (device) return { device, attribute };
  }
  return undefined;
}

export function isDeviceAttribute(name: string): boolean {
  return DEVICE_ATTRIBUTES.includes(name);
}

/** An empty string is no device. A cluster with no device may still name the kind that it is compiled for. */
export function ownDevice(op: OpView): DeviceSetting | undefined {
  const isCompiled = isCluster(op) || op.name === CLUSTER_FUNC;
  return firstSet(op, DEVICE_ATTRIBUTES) ?? (isCompiled ? firstSet(op, [COMPILE_DEVICE_TYPE]) : undefined);
}

/** The device of the ops in its regions that name none. */
export function deviceWithin(op: OpView): DeviceSetting | undefined {
  if (op.name === LAUNCH || op.name === CLUSTER) return ownDevice(op);
  return op.definition?.isSymbol ? firstSet(op, [TAC_DEVICE]) : undefined;
}

/** The bridge moves such an op out of its cluster, to the host. */
export function leavesCluster(op: OpView): DeviceSetting | undefined {
  return stringValue(op.attribute(OUTSIDE_COMPILATION))
    ? { device: "host", attribute: OUTSIDE_COMPILATION }
    : undefined;
}

export function isCluster(op: OpView): boolean {
  return op.name === CLUSTER;
}

/** For a replicate that defines `alias`, such as `TPU_REPLICATED_CORE_0`: the device that it means in each replica. */
export function replicaDevices(op: OpView, alias: string): string[] | undefined {
  const devices = op.name === REPLICATE ? op.attribute("devices") : undefined;
  const list = devices?.kind === "dictionary" ? devices.entries.get(alias) : undefined;
  return arrayElements(list)?.map((element) => stringValue(element) ?? "");
}
