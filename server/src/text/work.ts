// Long work on the main thread, done a little at a time so that other requests are answered meanwhile.
import { requireMemory } from "./limits";

/** It yields wherever it may be paused or cancelled. */
export type Work<Result> = Generator<void, Result>;

export const SLICE_MS = 10;
const ITEMS_BETWEEN_PAUSES = 64;

export function isTimeToPause(itemsDone: number): boolean {
  requireMemory();
  return itemsDone % ITEMS_BETWEEN_PAUSES === 0;
}

/** It also visits what is added to a set meanwhile. */
export function* eachWithPauses<T>(items: Iterable<T>, visit: (item: T) => unknown): Work<void> {
  let done = 0;
  for (const item of items) {
    visit(item);
    if (isTimeToPause(++done)) yield;
  }
}

/** For work that reads what may change during a pause. It is given up, with no result, once `holds` says no. */
export function* asLongAs<Result>(holds: () => boolean, work: Work<Result>): Work<{ result: Result } | undefined> {
  while (holds()) {
    const { done, value } = work.next();
    if (done) return { result: value };
    yield;
  }
  return undefined;
}

export function withoutPausing<Result>(work: Work<Result>): Result {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

export async function inSlices<Result>(work: Work<Result>, cancellation?: AbortSignal): Promise<Result> {
  for (;;) {
    cancellation?.throwIfAborted();
    for (const end = performance.now() + SLICE_MS; performance.now() < end;) {
      const { done, value } = work.next();
      if (done) return value;
    }
    await letOthersIn();
  }
}

/** A request is read in one turn of the event loop, and handled in the next. */
export function letOthersIn(): Promise<void> {
  return new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
}
