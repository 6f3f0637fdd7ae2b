import { failure, type Outcome } from "./engine";

export const NEVER_CANCELLED = new AbortController().signal;

/** Stops waiting on a cancel, and leaves the work running for whoever else waits on it. */
export function unlessCancelled<T>(work: Promise<T>, cancellation: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const cancel = (): void => reject(cancellation.reason);
    if (cancellation.aborted) cancel();
    cancellation.addEventListener("abort", cancel);
    work.then(resolve, reject).finally(() => cancellation.removeEventListener("abort", cancel));
  });
}

/** For a promise's `catch`: a task that threw or ran past its time has failed, and a cancel stays a rejection. */
export function failureUnlessCancelled(cancellation: AbortSignal): (error: Error) => Outcome<never> {
  return (error) => {
    cancellation.throwIfAborted();
    return failure(error.message);
  };
}
