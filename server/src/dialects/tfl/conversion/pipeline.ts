// As much of the converter as can run on text, in the converter's order.

/** Tensor lists stay: whether they can be lowered depends on passes that no engine has. */
export const TFLITE_PIPELINE = [
  "tf-strip-noinline-attribute",
  "tf-guarantee-all-funcs-one-use",
  "tf-standard-pipeline",
  "tf-functional-control-flow-to-regions",
  "tf-device-decompose-resource-ops",
  "tf-shape-inference",
  "tfl-prepare-composite-funcs-tf",
  "inline",
  "symbol-dce",
  "tf-saved-model-optimize-global-tensors",
  "tf-saved-model-freeze-global-tensors{allow-mutable-tensors=true}",
  "canonicalize",
  "tf-shape-inference",
  "tfl-identify-dilated-conv",
  "tfl-prepare-tf{unfold_batchmatmul=false}",
  "canonicalize",
  "tf-shape-inference",
  "inline",
  "tfl-legalize-tf",
  "canonicalize",
].join(",");

/** TensorFlow can't read back its own import of a model with a lookup table, and says this. */
export const LACKS_RESOURCE = /bound_input' attribute must reference a valid symbol/;

const VARIABLE = /^[ \t]*"tf_saved_model\.global_tensor".*/gm;
const EXPORT = /(?<=tf_saved_model\.exported_names = \[)(?:"(?:[^"\\]|\\.)*"|, )*/;

/** No pass freezes a variable that is exported, and the converter exports none. Every offset stays. */
export function withPrivateVariables(text: string): string {
  return text.replace(VARIABLE, (line) => line.replace(EXPORT, (names) => " ".repeat(names.length)));
}
