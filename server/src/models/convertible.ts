// Tells whether a path holds a model that the TFLite converter takes.
import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import { headOf } from "../files/read";
import { unreadable, UnreadableInput } from "../files/unreadable";
import { modelAt } from "./kinds";

const KERAS_NAME = /\.(?:keras|h5|hdf5)$/i;
const KERAS_START = /^(?:\x89HDF|PK[^]*metadata\.json)/;
const MODEL_NAME = /\.(?:pb|pbtxt|graphdef|tflite|mlirbc)$/i;

export interface Convertible {
  readonly kind: "saved-model" | "keras";
  /** Absolute. For a SavedModel, its saved_model.pb. */
  readonly path: string;
}

/** Nothing for what may be MLIR text. Rejects with an `UnreadableInput`. */
export async function convertibleAt(path: string): Promise<Convertible | undefined> {
  try {
    const found = await stat(path);
    if (found.isFile()) {
      const head = (await headOf(path)).toString("latin1");
      const isStub = head === "" || head.startsWith("version https://git-lfs");
      if (KERAS_START.test(head) || (KERAS_NAME.test(path) && !isStub)) return { kind: "keras", path: resolve(path) };
    }
    if (!found.isDirectory() && !MODEL_NAME.test(path) && !KERAS_NAME.test(path)) return undefined;
  } catch (error) {
    throw unreadable(path, error);
  }
  const model = await modelAt(path);
  if (model.kind === "saved-model") return { kind: model.kind, path: model.path };
  const advice = model.kind === "tflite" ? "It is converted already." : "Import it as MLIR text, and check that.";
  throw new UnreadableInput(`${path} is ${model.description}, and not a SavedModel or a Keras file. ${advice}`);
}
