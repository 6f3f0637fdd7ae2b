// A .tflite on disk.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { unreadable, UnreadableInput } from "../files/unreadable";
import type { Span } from "../text/span";
import { BadModel, lengthOf, type Bytes } from "../tflite/bytes";
import { readModel, type TfliteModel } from "../tflite/model";

function bytesOf(descriptor: number): Bytes {
  const read = (span: Span): Uint8Array<ArrayBuffer> => {
    const bytes = new Uint8Array(lengthOf(span));
    for (let done = 0; done < bytes.length;) {
      const count = readSync(descriptor, bytes, done, bytes.length - done, span.start + done);
      if (count === 0) throw new BadModel("It got shorter while it was read.");
      done += count;
    }
    return bytes;
  };
  return { size: fstatSync(descriptor).size, read };
}

/** The file is open only meanwhile, so that it can be replaced. Rejects with an `UnreadableInput` that calls it `name`. */
export async function withBytesOf<T>(path: string, name: string, use: (file: Bytes) => T | Promise<T>): Promise<T> {
  let descriptor: number;
  try {
    descriptor = openSync(path, "r");
  } catch (error) {
    throw unreadable(name, error);
  }
  try {
    return await use(bytesOf(descriptor));
  } catch (error) {
    throw error instanceof BadModel ? new UnreadableInput(`${name} is a TFLite model. ${error.message}`) : error;
  } finally {
    closeSync(descriptor);
  }
}

/** Reads no weights. Rejects with an `UnreadableInput`. */
export function readTflite(path: string): Promise<TfliteModel> {
  return withBytesOf(path, path, readModel);
}
