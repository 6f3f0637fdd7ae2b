import type { Explained } from "./errors";

/** Why an op stops the converter, and whether Select TF ops is a way out. */
export function obstacleText({ name, node, why, selectOps }: Explained & { name: string; node?: string }): string {
  const wayOut = selectOps === null ? "" : ` Select TF ops (Flex) would ${selectOps ? "" : "not "}take it.`;
  return `${name}${node ? ` (node ${node})` : ""}: ${why}${wayOut}`;
}
