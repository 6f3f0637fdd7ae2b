import { SyntaxView } from "../../analysis/syntax-view";
import { verifyOp } from "../../analysis/verify";
import type { AttributeDefinition, OpView } from "../../core/op";
import { quoteUnlessBare } from "../../core/strings";
import { rankOf } from "../../dialects/shapes";
import { ownTokens } from "../../syntax/own-tokens";
import { itemSpan } from "../../syntax/positions";
import type { Token } from "../../syntax/tokens";
import type { Op } from "../../syntax/tree";
import { shortened } from "../../text/wording";
import { insertion, type Fix, type FixRequest, type TextEdit } from "./fix";

const MOST_PLACES = 12;
const MOST_GUESSES = 100;
const LIST = /^(\[|array<i\d+)[^\]>]*([\]>])$/;

/** Best first: into a dictionary that the op has, or else in a new one before its type. */
function possibleInsertions(tokens: readonly Token[], entry: string): TextEdit[] {
  const intoOld: TextEdit[] = [];
  const asNew: TextEdit[] = [];
  let depth = 0;
  tokens.forEach(({ image, end }, index) => {
    const [previous, next] = [tokens[index - 1], tokens[index + 1]];
    if (image === "{" && depth === (previous?.image === "<" ? 1 : 0))
      intoOld.push(insertion(end, next?.image === "}" ? entry : `${entry}, `));
    if ("([{<".includes(image)) depth++;
    if (")]}>".includes(image)) depth--;
    if (depth === 0 && (!next || next.image === ":")) asNew.push(insertion(end, ` {${entry}}`));
  });
  return [...intoOld, ...asNew].slice(0, MOST_PLACES);
}

/** The example first. A list mostly has a number for each dimension of the first operand. */
function guessesFor({ example, cases = [] }: AttributeDefinition, rank: number): string[] {
  const [, open, close] = LIST.exec(example!) ?? [];
  if (!open) return [...new Set([example!, ...cases])];
  const axes = Array.from({ length: rank }, (_, axis) => axis);
  const halving = axes.map((axis) => (axis > 0 && axis < rank - 1 ? 2 : 1));
  const lists = rank > 0 ? [axes.map(() => 1), halving, axes, axes.toReversed(), axes.map(() => 0)] : [];
  return [example!, ...lists.map((list) => `${open}${open === "[" ? "" : ": "}${list.join(", ")}${close}`)];
}

function combinations(missing: readonly AttributeDefinition[], rank: number): string[] {
  const entries = missing.reduce<string[][]>(
    (starts, attribute) =>
      starts
        .flatMap((start) =>
          guessesFor(attribute, rank).map((value) => [...start, `${quoteUnlessBare(attribute.name)} = ${value}`]),
        )
        .slice(0, MOST_GUESSES),
    [[]],
  );
  return entries.map((list) => list.join(", "));
}

/** Adds all that are missing, and only with values that leave the op valid. */
export function addMissingAttributes({ document, buffer, analysis, base, diagnostic }: FixRequest): Fix[] {
  const { item, fault } = diagnostic;
  if (fault.missingAttribute === undefined || item.kind !== "op") return [];
  const view = new SyntaxView(item, analysis);
  const { attributes = [], resolvedSymbols = [] } = item.definition!;
  const missing = attributes.filter(({ name, optional }) => !optional && !view.attribute(name));
  if (missing.some(({ name, example }) => example === undefined || resolvedSymbols.includes(name))) return [];

  const parsed = (text: string): Op | undefined => {
    const { op } = document.syntax.parseAlone(text, item.region);
    const hasAll = missing.every(({ name }) => op?.properties.has(name) || op?.attributes.has(name));
    return hasAll && op!.isUnderstood && op!.width === text.length ? op : undefined;
  };
  const isValidWith = (entries: string): boolean => {
    const added = parsed(`"any.op"() {${entries}} : () -> ()`)?.attributes;
    if (!added) return false;
    const all = new Map([...view.attributes, ...added]);
    const changed: OpView = Object.create(view, {
      attributes: { value: all },
      attribute: { value: all.get.bind(all) },
    });
    return !verifyOp(changed, { dialects: analysis.dialects, parent: item.region.owner });
  };
  const entries = combinations(missing, (view.operandTypes[0] && rankOf(view.operandTypes[0])) ?? 0).find(isValidWith);
  if (entries === undefined) return [];

  const { start, end } = itemSpan(item);
  // Only the op's syntax knows where a dictionary may stand, so it is asked.
  const edit = possibleInsertions(ownTokens(buffer, base, item), entries).find(({ span, text }) =>
    parsed(buffer.slice(base + start, span.start) + text + buffer.slice(span.start, base + end)),
  );
  return edit ? [{ title: `Add ${shortened(entries)}`, edits: [edit] }] : [];
}
