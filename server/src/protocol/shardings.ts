import type { EngineAnswer, Range } from "./requests";

/** Takes `SubjectParams`, and is about the whole section. */
export const SHARDINGS_REQUEST = "mlir-tf/propagatedShardings";

export interface ShardingLabel {
  range: Range;
  /** Plain text, to show after the range. */
  label: string;
}

export interface Reshard extends ShardingLabel {
  message: string;
}

export interface ShardingsResult extends Omit<EngineAnswer, "subject"> {
  /** At the name of each value. */
  shardings: ShardingLabel[];
  /** At an operand that an op needs in another sharding, or at the name of an op whose result is moved. */
  reshards: Reshard[];
  /** Why no reshard is marked. */
  note?: string;
}
