// The comments by which an imported text names its nodes and tensors. They last when the text is saved or edited.
import { quote, unquote } from "../core/strings";

export interface Mark {
  readonly kind: "node" | "tensor";
  readonly number: number;
  readonly subgraph: number;
  /** What the runtime calls a node's op, such as ADD. */
  readonly op?: string;
  /** The tensor's name, or those of the node's results. */
  readonly names: readonly string[];
}

const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/g;
const MARK = new RegExp(
  String.raw`// (?:%\w+ is )?(node|tensor) (\d+)(?: of subgraph (\d+))?(?: \(([^)\n]*)\))?:((?:,? ${STRING.source})*)`,
  "y",
);
const STRING_OR_COMMENT = new RegExp(`${STRING.source}?|//`, "g");

/** Without the comment's slashes. */
export function markText({ kind, number, subgraph, op, names }: Mark): string {
  const place = `${kind} ${number}${subgraph > 0 ? ` of subgraph ${subgraph}` : ""}`;
  return `${place}${op === undefined ? "" : ` (${plainOpName(op)})`}:${names.map((name) => ` ${quote(name)}`).join(",")}`;
}

/** A custom op may have any name. */
export function plainOpName(name: string): string {
  return name.replace(/[^ -~]|[()"]/g, "_");
}

export function markInLine(line: string): Mark | undefined {
  if (!line.includes("// ")) return undefined;
  for (const { 0: found, index } of line.matchAll(STRING_OR_COMMENT)) {
    if (found !== "//") continue;
    MARK.lastIndex = index;
    const [, kind, number, subgraph, op, names] = MARK.exec(line) ?? [];
    if (!kind) return undefined;
    const place = { kind: kind as Mark["kind"], number: Number(number), subgraph: Number(subgraph ?? 0) };
    return { ...place, op, names: (names.match(STRING) ?? []).map(unquote) };
  }
  return undefined;
}

/** Lines count from 0. The column is where the line's text starts. */
export function marksIn(text: string): (Mark & { readonly line: number; readonly column: number })[] {
  return text.split("\n").flatMap((content, line) => {
    const mark = markInLine(content);
    return mark ? [{ ...mark, line, column: content.search(/\S/) }] : [];
  });
}
