import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { resourceLimits } from "node:worker_threads";
import { watchHeap } from "../text/limits";

const DEFAULT_YOUNG_MB = 48;
/** The rest is for the tables that one request builds between two probes. */
const FULL = 0.75;
const FULL_WITHOUT_GARBAGE = 0.68;
/** One item is checked in one step, in which nothing watches the heap. That takes up to this many times its own size. */
const ROOM_TO_CHECK_AN_ITEM = 3;

function collectGarbage(): void {
  setFlagsFromString("--expose-gc");
  (runInNewContext("gc") as () => void)();
}

export function refuseBeforeHeapIsFull(): void {
  let usedBeforeItem = 0;
  watchHeap((bytes, isInLongItem) => {
    // V8 counts its young space in the limit, but what stays alive has to fit in the rest.
    const limit =
      getHeapStatistics().heap_size_limit - (resourceLimits.maxYoungGenerationSizeMb ?? DEFAULT_YOUNG_MB) * 2 ** 20;
    const isPast = (share: number): boolean => {
      const used = getHeapStatistics().used_heap_size;
      usedBeforeItem = isInLongItem ? Math.min(usedBeforeItem, used) : used;
      return used + bytes + ROOM_TO_CHECK_AN_ITEM * (used - usedBeforeItem) > share * limit;
    };
    if (!isPast(FULL)) return undefined;
    // It may be full of a document that was closed.
    collectGarbage();
    return isPast(FULL_WITHOUT_GARBAGE) ? Math.round(limit / 2 ** 20) : undefined;
  });
}
