// The TFLite converter's verdict on a SavedModel or a Keras file.
import type { LinkedFlexOp } from "./navigation";

export const CONVERT_REQUEST = "mlir-tf/checkModelForTfLite";

export interface ConvertParams {
  /** Of the model's file or folder. */
  uri: string;
}

export interface ModelObstacle extends Omit<LinkedFlexOp, "range"> {
  /** Its name in the graph, which has its layer's. */
  node?: string;
}

export interface ConvertResult {
  /** With its version. */
  engine: string;
  converts: boolean;
  ops: ModelObstacle[];
  /** What stops it if no op does, or why the ops have no lines. */
  note?: string;
}
