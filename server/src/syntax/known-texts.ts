// What the parser has made of texts that it will meet again.
import type { AttributeMap } from "../core/attributes";
import type { FunctionType, Type } from "../core/types";
import type { Op } from "./tree";

const MOST_ENTRIES = 50_000;

export type Signature = Pick<FunctionType, "inputs" | "results">;

/** What follows a generic op's operands. */
export interface Tail {
  readonly properties: AttributeMap;
  readonly attributes: AttributeMap;
  readonly type: Signature;
}

/** Of one document. The keys are slices of its text and keep that alive, so an edited one starts afresh now and then. */
export class KnownTexts {
  readonly opNames = new Map<string, Pick<Op, "name" | "definition">>();
  readonly tails = new Map<string, Tail>();
  readonly types = new Map<string, Type>();
  readonly dictionaries = new Map<string, AttributeMap>();
}

export function remember<Value>(known: Map<string, Value> | undefined, text: string, value: Value): Value {
  if (known?.size === MOST_ENTRIES) known.clear();
  known?.set(text, value);
  return value;
}
