// Where the variables of some checks take their values in a text that those checks may no longer fit.
import type { Work } from "../../text/work";
import type { Span } from "../../text/span";
import { Budget } from "./automaton";
import { blocksOf } from "./blocks";
import type { Directive } from "./directives";
import { Pattern } from "./pattern";
import { BadPattern } from "./regex";
import { Variables } from "./variables";

export interface Capture extends Span {
  /** As written, such as `[[F:[a-z]+]]`. */
  readonly block: string;
}

/** Each check is matched after the last that had a match. One that has none is passed over. */
export function* capturesOf(
  directives: readonly Directive[],
  input: Span & { text: string },
): Work<Map<string, Capture>> {
  const [variables, budget] = [new Variables(), new Budget()];
  const captures = new Map<string, Capture>();
  let from = 0;
  for (const { kind, pattern: written, line, isLiteral } of directives) {
    const text = written.trim().replace(/[ \t]+/g, " ");
    if (kind === "NOT" || !text) continue;
    try {
      const pattern = new Pattern(text, { line, isLiteral, ignoresCase: false }, variables);
      const rest = input.text.slice(from);
      const found = yield* pattern.find({ text: rest, ignoresCase: false, budget }, rest);
      if (!found) continue;
      for (const [name, { start, end }] of pattern.captured) {
        const defines = new RegExp(`^(?:#(?:[^,]*,)? *)?${name.replace("$", "\\$")} *:`);
        const { content } = blocksOf(text).findLast((each) => each.kind === "variable" && defines.test(each.content))!;
        const base = input.start + from;
        captures.set(name, { block: `[[${content}]]`, start: base + start, end: base + end });
      }
      if (kind !== "DAG") from += found.end;
    } catch (error) {
      if (!(error instanceof BadPattern)) throw error;
    }
  }
  return captures;
}
