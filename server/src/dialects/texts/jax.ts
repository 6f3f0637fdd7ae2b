// Signs of whose text this is, for the choice between TensorFlow and JAX. Comments don't count.

/** An op, a type or an attribute's value. An attribute's name is no sign: JAX writes `tf.aliasing_output`. */
function mentionOf(dialect: string): RegExp {
  const op = String.raw`(?:[ \t]*|[^/\n]*?(?:= |\{ ))"?(?:${dialect})\.\w+(?:"\(|(?=\s)(?! *=)|[(<])`;
  return new RegExp(String.raw`^(?:${op}|[^/\n]*?[!#](?:${dialect})[.<])`, "m");
}

const OF_TENSORFLOW = mentionOf(String.raw`tf[lgr]?|tf_\w+|quantfork`);
const OF_JAX = mentionOf("stablehlo|chlo|vhlo|sdy|mpmd|tpu");

/** JAX can't read these. */
export function hasTensorFlowDialects(text: string): boolean {
  return /\b(?:tf[lgr]?|tf_\w+|quantfork)[.<]/.test(text) && OF_TENSORFLOW.test(text);
}

/** TensorFlow may read these too, in a version that is mostly older. */
export function hasJaxDialects(text: string): boolean {
  return OF_JAX.test(text);
}

/** XLA may be able to run it. */
export function looksRunnable(text: string): boolean {
  return /\b(?:stablehlo|[mc]hlo)\./.test(text) && !hasTensorFlowDialects(text);
}
