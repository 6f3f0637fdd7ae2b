// Small texts in TensorFlow's dialects, and signs of what a text holds.

export const SMALL_FUNCTION = `func.func @f(%0: tensor<f32>) {
  %1 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32>
  return
}
`;

/** TensorFlow's verifier warns of this. */
export const DRAWS_A_WARNING = `func.func @f(%x: tensor<*xf32>) {
  %shape = "tf.ShapeN"(%x) : (tensor<*xf32>) -> tensor<2xi32>
  return
}`;

const PRODUCER = /^(?![ \t]*\/\/).*tf\.versions"?\s*=\s*\{[^}]*\bproducer\b/m;

export function hasDTensorOps(text: string): boolean {
  return /"tf\.(?:DTensor\w+|Relayout\w*|CopyToMesh\w*)"/.test(text);
}

export function whyNoShapesAreInferred(text: string): string | undefined {
  if (text.includes("tf.versions") && PRODUCER.test(text)) return undefined;
  return (
    "TensorFlow infers no shapes in a module without tf.versions. " +
    "Put the functions in: module attributes {tf.versions = {producer = 1987 : i32}} { … }"
  );
}

/** For the quantizer that has a dialect of its own. */
export function whyQuantizerSeesNothing(text: string): string | undefined {
  return text.includes('"quantfork.')
    ? "This TensorFlow's quantizer passes over quantfork ops. It reads them under the name quantization, as in quantization.stats."
    : undefined;
}
