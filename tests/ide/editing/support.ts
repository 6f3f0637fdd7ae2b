import { openText } from "../../support/document";

/** A document, with the offset at which its text had a `|`. */
export function withCursor(marked: string) {
  const text = marked.replace("|", "");
  return { text, offset: marked.indexOf("|"), editing: openText(text).editing };
}

/** The edits are in the order of the text. */
export function applied(text: string, edits) {
  return edits.reduceRight((rest, { span, text }) => rest.slice(0, span.start) + text + rest.slice(span.end), text);
}

export function formatted(text: string, unit?: string) {
  return applied(text, openText(text).editing.format(unit));
}

export function renamed(marked: string, name: string) {
  const { text, offset, editing } = withCursor(marked);
  return applied(text, editing.rename(offset, name));
}

/** A line in a function that has values of several types before it, and one after it. */
export function inModel(line: string) {
  return `#map = affine_map<(d0) -> (d0)>
!bytes = tensor<9xi8>
func.func private @g(%p: tensor<i32>, %q: tensor<2xf32>) -> tensor<2xf32> {
  return %q : tensor<2xf32>
}
func.func @f(%a: tensor<2xf32>, %i: tensor<i32>, %s: tensor<!tf_type.string>) -> tensor<2xf32> {
  %m:2 = "x.y"() : () -> (i1, tensor<2xf32>)
  ${line}
  %late = "x.y"() : () -> i1
  return %a : tensor<2xf32>
}
#loc1 = loc("model.py":1:1)
`;
}
