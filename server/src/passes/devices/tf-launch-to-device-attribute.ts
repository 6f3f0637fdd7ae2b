import { attributeText, stringValue } from "../../core/attributes";
import { dialectOf } from "../../core/dialect";
import { FUNCTION } from "../../dialects/func/signature";
import { LAUNCH } from "../../dialects/tf-device";
import { GRAPH, ISLAND } from "../../dialects/tf-executor";
import { PassFailure, type Operation } from "../../ir/ir";
import type { Rewriter } from "../../ir/rewriter";
import { shortened } from "../../text/wording";
import { fillEmptyIsland, wrapInIsland, wrapsOneOp } from "../shared/islands";
import type { Pass } from "../pass";

const PARALLEL_IDS = "_parallel_execution_ids";
const KEEPS_ISLANDS = "legacy-graph-export";

function assignDevice(op: Operation, launch: Operation, rewriter: Rewriter): void {
  const device = launch.attributes.get("device")!;
  const parallelIds = launch.attributes.get(PARALLEL_IDS);
  if (parallelIds?.kind === "string") rewriter.setAttribute(op, PARALLEL_IDS, parallelIds);
  const own = op.attributes.get("device");
  if (!own || stringValue(own) === "") return rewriter.setAttribute(op, "device", device);
  if (stringValue(own) === stringValue(device)) return;
  const [found, expected] = [own, device].map((attribute) => shortened(attributeText(attribute)));
  throw new PassFailure(
    `This launch is on the device ${expected}, but ${op.name} inside it has device = ${found}.`,
    launch,
  );
}

/** Uses what the op's terminator hands on in place of the op's results. */
function forwardResults(op: Operation, rewriter: Rewriter): void {
  // Nothing verifies that a launch has as many results as it returns values.
  op.body
    .last!.operands.slice(0, op.results.length)
    .forEach((value, index) => rewriter.replaceUses(op.results[index], value));
}

function dissolveLaunch(launch: Operation, rewriter: Rewriter): void {
  for (const op of launch.postorder()) if (dialectOf(op.name) === "tf") assignDevice(op, launch, rewriter);
  for (const op of launch.body.ops.slice(0, -1)) rewriter.move(op, launch);
  forwardResults(launch, rewriter);
  rewriter.erase(launch);
}

/** The new islands have no control inputs: a later pass works those out from side effects. */
function splitIslands(graph: Operation, rewriter: Rewriter): void {
  const islands = graph.body.ops.filter((op) => op.name === ISLAND);
  for (const island of islands) if (island.body.first === island.body.last) fillEmptyIsland(island, rewriter);
  const wide = islands.filter((island) => !wrapsOneOp(island));
  if (wide.length === 0) return;
  for (const island of wide) {
    for (const op of island.body.ops.slice(0, -1)) wrapInIsland(op, island, rewriter);
    forwardResults(island, rewriter);
  }
  // The fetch loses one use of each control. Any other use makes the pass fail.
  const controls = new Set(wide.map((island) => island.results.at(-1)!));
  const fetch = graph.body.last!;
  rewriter.setOperands(
    fetch,
    fetch.operands.filter((operand) => !controls.delete(operand)),
  );
  for (const island of wide) rewriter.erase(island);
}

export const launchToDeviceAttribute: Pass = {
  name: "tf-launch-to-device-attribute",
  summary: "Replaces each tf_device.launch with its body, and gives the ops in it a device attribute",
  anchor: FUNCTION,
  flags: [KEEPS_ISLANDS],
  run(func, rewriter, { flags }) {
    for (const op of func.postorder()) if (op.name === LAUNCH) dissolveLaunch(op, rewriter);
    if (flags.get(KEEPS_ISLANDS) ?? true) return;
    for (const op of func.postorder()) if (op.name === GRAPH) splitIslands(op, rewriter);
  },
};
