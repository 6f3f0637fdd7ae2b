// The order that a model imposes on its nodes beyond their dataflow. It is in the metadata, as variable-length integers.
import { corrupt, lengthOf, type Bytes } from "../../../tflite/bytes";
import type { TfliteModel } from "../../../tflite/model";

export const CONTROL_EDGES = "model_control_dependencies";
const VERSION = 1;
const MOST_BYTES = 1 << 22;

/** For each node at either end of an edge, the nodes that must run before it. */
export type ControlEdges = ReadonlyMap<number, ReadonlySet<number>>;

/** For each subgraph that has any. */
export function controlEdgesOf(file: Bytes, { metadata }: TfliteModel): ControlEdges[] {
  const span = metadata.find(({ name }) => name === CONTROL_EDGES)?.data;
  if (!span) return [];
  const malformed = corrupt(`its ${CONTROL_EDGES} are malformed`);
  if (lengthOf(span) > MOST_BYTES) throw malformed;
  const bytes = file.read(span);
  let at = 0;
  const unsigned = (): number => {
    for (let value = 0, weight = 1; at < bytes.length; weight *= 128) {
      value += (bytes[at] & 127) * weight;
      if (bytes[at++] < 128) return value;
    }
    throw malformed;
  };
  // A node's number is signed, with the sign in its lowest bit.
  const node = (): number => unsigned() / 2;
  if (unsigned() !== VERSION) throw malformed;
  const subgraphs: ControlEdges[] = [];
  for (let left = unsigned(); left > 0; left--) {
    const edges = new Map<number, Set<number>>();
    for (let count = unsigned(); count > 0; count--) {
      const [from, to] = [node(), node()];
      if (!edges.has(from)) edges.set(from, new Set());
      edges.set(to, (edges.get(to) ?? new Set()).add(from));
    }
    subgraphs.push(edges);
  }
  return subgraphs;
}
