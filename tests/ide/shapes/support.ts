import { openText } from "../../support/document";
import { errorsOf } from "../../support/mlir";

/** `<2x?>` stands for `tensor<2x?xf32>`, and `<2xi32>` for `tensor<2xi32>`. */
export function typed(text: string) {
  return text.replace(/(?<![\w.])<((?:[\d?*]+x)*)([\d?*]+|i\d+|f32)>/g, (_, sizes, last) =>
    /^[if]/.test(last) ? `tensor<${sizes}${last}>` : `tensor<${sizes}${last}xf32>`,
  );
}

/** The text must be valid, or a test would only show that nothing is inferred of an op with an error. */
export function documentOf(short: string) {
  const text = typed(short);
  const errors = errorsOf(text).map(({ line, message }) => `${line}: ${message}`);
  if (errors.length > 0) throw new Error(errors.join("\n"));
  return { text, document: openText(text) };
}

export function constant(name: string, value: string, type: string) {
  return `${name} = "tf.Const"() {value = dense<${value}> : ${type}} : () -> ${type}`;
}
