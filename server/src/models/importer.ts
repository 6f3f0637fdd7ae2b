import type { Model } from "./kinds";

export interface ImportRequest {
  readonly model: Model;
  /** The file to write the text to. After a failure it holds anything. */
  readonly output: string;
  /** What messages call the model. */
  readonly name: string;
  readonly printsLocations?: boolean;
}

export interface ImportJob {
  readonly model: Model;
  /** The file to write the text to. */
  readonly output: string;
  readonly printsLocations: boolean;
  readonly timeLimitSeconds: number;
  readonly cancellation: AbortSignal;
}

export type ImportAttempt =
  /** With its version, where that is known. */
  | { readonly engine: string }
  /** The engine ran and failed. A whole sentence. */
  | { readonly refusal: string }
  /** The engine isn't there. A few words. */
  | { readonly absence: string };

/** One program's way to turn a model into text. */
export type Importer = (job: ImportJob) => Promise<ImportAttempt>;
