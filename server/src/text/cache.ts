/** A `Map` or a `WeakMap`, of what could be worked out again. */
export interface Cache<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
  delete(key: Key): boolean;
}

/** Stands for any cache in a document that takes no short cuts. */
export const NO_CACHE: Cache<unknown, never> = { get: () => undefined, set: () => undefined, delete: () => false };
