import { stringAttribute, stringValue } from "../../core/attributes";
import { dialectOf } from "../../core/dialect";
import { FUNCTION } from "../../dialects/func/signature";
import { LAUNCH, RETURN } from "../../dialects/tf-device";
import { PassFailure, type Operation } from "../../ir/ir";
import { typeOf, type Rewriter } from "../../ir/rewriter";
import type { Pass } from "../pass";

function wrapInLaunch(op: Operation, device: string, rewriter: Rewriter): void {
  if (op.definition?.isTerminator)
    throw new PassFailure(`This ${op.name} ends its block, so it can't move into a ${LAUNCH}.`, op);
  const attributes = [["device", stringAttribute(device)]] as const;
  const resultTypes = op.results.map(typeOf);
  const launch = rewriter.create({ name: LAUNCH, resultTypes, attributes, regionCount: 1, from: op }, op);
  rewriter.removeAttribute(op, "device");
  rewriter.move(op, launch.body);
  rewriter.takeOverResults(op, launch);
  rewriter.create({ name: RETURN, operands: op.results, from: op }, launch.body);
}

export const deviceAttributeToLaunch: Pass = {
  name: "tf-device-attribute-to-launch",
  summary: "Wraps each tf op that has a device attribute in a tf_device.launch on that device",
  anchor: FUNCTION,
  run(func, rewriter) {
    for (const op of func.postorder()) {
      const device = stringValue(op.attributes.get("device"));
      if (device && dialectOf(op.name) === "tf") wrapInLaunch(op, device, rewriter);
    }
  },
};
