// The result types of an op that is being written.
import { SyntaxView } from "../../../analysis/syntax-view";
import { withInferred, type Inference, type Knowledge } from "../../../core/inference";
import type { OpView } from "../../../core/op";
import { shapeText, tensorType, typeText } from "../../../core/types";
import { elementOf } from "../../../dialects/shapes";
import type { Op } from "../../../syntax/tree";
import { operandOf, type Value } from "../../shapes/passages";
import { propagationIn } from "../../shapes/propagation";
import type { Cursor } from "../cursor";

const PLACEHOLDER = "tensor<*xf32>";
const MOST_RESULTS = 100;

/** An op that is in no tree, so only `Knowledge` tells of its operands. */
class DraftView extends SyntaxView {
  override definingOp(): OpView | undefined {
    return undefined;
  }
}

/** An inference expects an op that has passed verification, which a draft may not. */
function tryToInfer(view: OpView, knowledge: Knowledge): Inference | undefined {
  try {
    return view.definition?.infer?.(view, knowledge);
  } catch {
    return undefined;
  }
}

/**
 * `lead` is what would come between the cursor's word and the result types. An element type that the op doesn't settle
 * is marked `«…»`, for the author to fill in.
 */
export function inferredResults(cursor: Cursor, op: Op, lead: string = ""): string[] | undefined {
  const { document, analysis, step, word } = cursor;
  const count =
    Math.min(
      MOST_RESULTS,
      op.results.reduce((sum, result) => sum + result.count, 0),
    ) || 1;
  const placeholders = count === 1 ? PLACEHOLDER : `(${Array<string>(count).fill(PLACEHOLDER).join(", ")})`;
  const text = document.buffer.slice(step.itemStart, word.start) + lead + placeholders;
  const draft =
    op.definition?.infer && op.regions.length === 0 ? document.syntax.parseAlone(text, op.region).op : undefined;
  const view = draft && new DraftView(draft, analysis);
  if (!view?.isUnderstood) return undefined;

  const operands = draft!.operands.map(({ name, index }): Value | undefined => {
    const position = op.operands.findIndex((use) => use.name === name && use.index === index);
    return operandOf(op, position, analysis);
  });
  const { operandTypes, resultTypes } = view;
  const elementsOf: Knowledge["elementsOf"] = (position) =>
    operands[position] && propagationIn(analysis).factOf(operands[position])?.elements;
  const inference = tryToInfer(view, { operandTypes, resultTypes, elementsOf });
  if (!inference || "conflict" in inference || inference.results.length !== count) return undefined;
  const likeliest = elementOf(operandTypes[0] ?? resultTypes[0]);
  return inference.results.map((inferred = { sizes: undefined }) => {
    const type = withInferred(tensorType(undefined, inferred.element ?? likeliest), inferred);
    return inferred.element || !("shape" in type)
      ? typeText(type)
      : `tensor<${shapeText(type.shape)}«${typeText(likeliest)}»>`;
  });
}
