// A module carried as the string of a tf.MlirPassthroughOp, which a pass parses and splices in.

const INDENT = " ".repeat(6);

/** A named module must stand in a symbol table, hence the module between it and the function. */
export const WRAPPER = { before: "func.func @main() { builtin.module {\n", after: "} return }" };

export function carrierOf(wrapped: string): string {
  const escaped = wrapped.replace(
    /["\\\n\r\v\f]/g,
    (character) => `\\${character.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
  // Without locations of their own, errors about the carrier would seem to be in the first line of the text.
  return `func.func @main() { "tf.MlirPassthroughOp"() {mlir_module = "${escaped}"} : () -> () loc(unknown) return loc(unknown) } loc(unknown)`;
}

export function unpacking(pipeline: string): string {
  const nested = pipeline && `,builtin.module(builtin.module(${pipeline}))`;
  return `func.func(tf-materialize-passthrough-op${nested})`;
}

/** The printed carrier as the user's module alone, or nothing if the text didn't parse. */
export function unwrapped(printed: string): string | undefined {
  const head = /^module \{\n {2}func\.func @main\(\) \{\n {4}(?:builtin\.)?module \{\n/m.exec(printed);
  if (!head) return undefined;
  const moduleEnd = printed.indexOf("\n    }", head.index);
  const outerEnd = printed.indexOf("\n", printed.indexOf("\n}", moduleEnd) + 1);
  const inner = printed.slice(head.index + head[0].length + INDENT.length, moduleEnd).replaceAll(`\n${INDENT}`, "\n");
  return printed.slice(0, head.index) + inner + (outerEnd < 0 ? "\n" : printed.slice(outerEnd));
}
