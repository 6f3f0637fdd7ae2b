// A .tflite with no program: read here, by the schema's tables.
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import type { DialectRegistry } from "../core/dialect";
import { importedPieces, standInFor, storedText, type Piece, type Stored } from "../dialects/tfl/import";
import { stampOf } from "../files/read";
import { lengthOf, type Bytes } from "../tflite/bytes";
import type { ImportRequest } from "./importer";
import { withBytesOf } from "./tflite-file";

const CHUNK_CHARACTERS = 1 << 17;

/** The data that an elided text has left in the model's file. */
export class ElidedWeights {
  private readonly byStandIn = new Map<string, Stored>();
  private readonly stamp: string;

  /** Nothing is elided from a model that has no more data than `mostBytesKept`. */
  constructor(
    private readonly path: string,
    private readonly mostBytesKept: number = 0,
  ) {
    this.stamp = stampOf(path);
  }

  get isEmpty(): boolean {
    return this.byStandIn.size === 0;
  }

  elide(pieces: readonly Piece[]): readonly Piece[] {
    const bytes = pieces.reduce((sum, piece) => sum + (typeof piece === "string" ? 0 : lengthOf(piece.span)), 0);
    if (bytes <= this.mostBytesKept) return pieces;
    return pieces.map((piece) => {
      const standIn = typeof piece === "string" ? undefined : standInFor(piece);
      if (standIn) this.byStandIn.set(standIn, piece as Stored);
      return standIn ?? piece;
    });
  }

  /** In bytes. Absent if it is no stand-in of this model. */
  sizeOf(standIn: string): number | undefined {
    const stored = this.byStandIn.get(standIn);
    return stored && lengthOf(stored.span);
  }

  /** Its text, which ends soon after `most` characters. Absent when the file has changed or gone. */
  async readBack(standIn: string, most: number): Promise<string | undefined> {
    if (stampOf(this.path) !== this.stamp) return undefined;
    return withBytesOf(this.path, this.path, (file) => {
      let text = "";
      for (const part of storedText(file, this.byStandIn.get(standIn)!)) if ((text += part).length > most) break;
      return text;
    });
  }
}

function* chunksOf(file: Bytes, pieces: readonly Piece[]): Generator<string> {
  let chunk = "";
  for (const piece of pieces) {
    for (const part of typeof piece === "string" ? [piece] : storedText(file, piece)) {
      if ((chunk += part).length < CHUNK_CHARACTERS) continue;
      yield chunk;
      chunk = "";
    }
  }
  yield chunk;
}

export interface BuiltinRequest extends ImportRequest {
  readonly dialects: DialectRegistry;
  /** With it, long constants stay in the model's file, and it learns where they are. */
  readonly weights?: ElidedWeights;
}

/** Rejects with an `UnreadableInput`, or when cancelled. */
export function importWithBuiltin(request: BuiltinRequest, cancellation: AbortSignal): Promise<void> {
  const { model, name, output, dialects, weights, printsLocations = false } = request;
  return withBytesOf(model.path, name, (file) => {
    const pieces = importedPieces(file, dialects, printsLocations);
    return pipeline(chunksOf(file, weights?.elide(pieces) ?? pieces), createWriteStream(output), {
      signal: cancellation,
    });
  });
}

/** It has the lines of the whole text. Rejects with an `UnreadableInput`. */
export function elidedTextOf(path: string, dialects: DialectRegistry): Promise<string> {
  const weights = new ElidedWeights(path);
  return withBytesOf(path, path, (file) => {
    const pieces = weights.elide(importedPieces(file, dialects, false));
    return [...chunksOf(file, pieces)].join("");
  });
}
