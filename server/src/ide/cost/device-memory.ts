// What one device holds of a sharded model, as far as the written shardings tell.
import { deviceCount } from "../../dialects/facts/sharding/shardy";
import { forEachItem, type Item } from "../../syntax/tree";
import { eachWithPauses, type Work } from "../../text/work";
import type { PlacedSection } from "../placed-section";
import type { Value } from "../shapes/passages";
import { propagationIn } from "../shapes/propagation";
import { writtenSharding } from "../shardings";
import { ModelCost } from "./model-cost";

export interface DeviceMemory {
  /** Of the largest mesh that is used. */
  readonly devices: number;
  /** Of the entry functions. */
  readonly argumentBytes: number;
  readonly wholeArgumentBytes: number;
  readonly peakBytes: number;
  /** The others of all the `values` count as replicated. */
  readonly shardedValues: number;
  readonly values: number;
}

function itemsIn({ analysis }: PlacedSection): Item[] {
  const items: Item[] = [];
  analysis.section.root.items.forEach((outer) => forEachItem(outer, (item) => items.push(item)));
  return items;
}

function valuesOf(item: Item): Value[] {
  const results = item.kind === "op" ? (item.resultTypes ?? []).map((_, index) => ({ source: item, index })) : [];
  return [...results, ...("arguments" in item ? item.arguments.map((source) => ({ source, index: 0 })) : [])];
}

/** Absent when no value has a sharding. */
export function* deviceMemory(sections: readonly PlacedSection[]): Work<DeviceMemory | undefined> {
  const memory = { devices: 1, argumentBytes: 0, wholeArgumentBytes: 0, peakBytes: 0, shardedValues: 0, values: 0 };
  for (const section of sections) {
    const { analysis } = section;
    yield* eachWithPauses(itemsIn(section).flatMap(valuesOf), (value) => {
      const sharding = writtenSharding(value, analysis);
      memory.values++;
      if (sharding) memory.shardedValues++;
      if (sharding?.mesh) memory.devices = Math.max(memory.devices, deviceCount(sharding.mesh));
    });
  }
  if (memory.shardedValues === 0) return undefined;
  for (const { analysis } of sections) {
    const propagation = propagationIn(analysis);
    const [whole, own] = [new ModelCost(propagation), new ModelCost(propagation, "device")];
    for (const root of own.roots()) {
      const { peakBytes } = yield* own.runOf(root);
      memory.argumentBytes += own.argumentBytes(root);
      memory.wholeArgumentBytes += whole.argumentBytes(root);
      memory.peakBytes = Math.max(memory.peakBytes, own.argumentBytes(root) + peakBytes);
    }
  }
  return memory;
}
