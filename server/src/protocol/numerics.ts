// The requests that run models. Each runs the user's code, so a client sends it only when the user asks.
import type { Report } from "./report";

/** `CompareParams` to `CompareResult`. */
export const COMPARE_REQUEST = "mlir-tf/compareModels";
/** `{resultId}` of a preview to `CompareResult`. */
export const COMPARE_PREVIEW_REQUEST = "mlir-tf/comparePreview";

/** URIs of files. */
export interface CompareParams {
  a: string;
  b: string;
  /** An .npz. Without it the inputs are random. */
  inputs?: string;
}

export type CompareResult = Report | { error: string };
