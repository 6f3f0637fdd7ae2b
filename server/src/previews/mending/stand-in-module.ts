// A log may show a function without its module. This makes up as much of a module as a verifier asks for.
import type { AnalyzedDocument } from "../../analysis/analyzed-document";
import { findSymbol } from "../../analysis/symbols";
import { SyntaxView } from "../../analysis/syntax-view";
import { symbolsIn } from "../../core/attributes";
import { symbolText } from "../../core/strings";
import { signatureText, typeText } from "../../core/types";
import { calleeType } from "../../dialects/facts/callees";
import { declarationOf, moduleRequiredBy } from "../../dialects/texts/dumps";
import { isFunction } from "../../ide/functions";
import { passesIn, readPipeline } from "../../passes/pipeline-text";
import { placedItems } from "../../syntax/positions";
import { forEachItem, type Op } from "../../syntax/tree";
import { shortened } from "../../text/wording";
import type { Outcome } from "../../engines/engine";
import type { Wrapper } from "../../engines/external/sent-text";

/** What these do to a function depends on nothing outside it. Any other pass may read a callee, or the module. */
const SELF_CONTAINED_PASSES = [
  "canonicalize",
  "cse",
  "loop-invariant-code-motion",
  "tf-device-constant-sinking",
  "tf-executor-graph-pruning",
  "tf-executor-island-coarsening",
  "tf-executor-to-functional-conversion",
  "tf-functional-to-executor-conversion",
  "tf-fused-kernel-matcher",
  "tf-optimize",
  "tfl-legalize-tf",
  "tfl-prepare-tf",
];
const ADVICE = "With -mlir-print-ir-module-scope, a log has the whole module.";

export interface StandInModule extends Wrapper {
  /** Of the function, in the text without the wrapper. */
  readonly offset: number;
}

/** Each with the signature that its users imply, if they imply just one. */
function absentCallees(document: AnalyzedDocument, func: Op): Map<string, string | undefined> {
  const analysis = document.analysisOf(document.syntax.sections.first!);
  const { lints } = document.dialects;
  const callees = new Map<string, string | undefined>();
  forEachItem(func, (op) => {
    if (op.kind !== "op" || !op.isUnderstood || !op.mentions.some(({ path }) => path)) return;
    const view = new SyntaxView(op, analysis);
    for (const [attribute, value] of view.attributes) {
      if (lints.nonCalleeAttributes.includes(attribute)) continue;
      for (const path of symbolsIn([value])) {
        if (findSymbol(analysis.names.symbols, op, path)) continue;
        const name = symbolText(path);
        const type = path.length === 1 ? calleeType(view, attribute) : undefined;
        const signature = type && signatureText(type.inputs.map(typeText), type.results.map(typeText));
        callees.set(name, !callees.has(name) || callees.get(name) === signature ? signature : undefined);
      }
    }
  });
  return callees;
}

/** Nothing, unless the document is a dump of one function that can't stand alone. */
export function standInModule(document: AnalyzedDocument, pipeline: string): Outcome<StandInModule> | undefined {
  const ops = placedItems(document.syntax.sections.first!.root, 0).filter(({ item }) => item.kind === "op");
  const func = ops[0]?.item;
  if (!func || !isFunction(func)) return undefined;
  const callees = [...absentCallees(document, func)];
  const opening = moduleRequiredBy(func.attributes);
  if (callees.length === 0 && !opening) return undefined;

  const refusal = (absent: string, reason: string): Outcome<never> => ({
    errors: [{ message: `This dump shows the function without ${shortened(absent)}, ${reason}. ${ADVICE}` }],
  });
  const curious = passesIn(readPipeline(pipeline)).find(({ name }) => !SELF_CONTAINED_PASSES.includes(name));
  if (curious) return refusal(callees[0]?.[0] ?? "its module", `on which the result of ${curious.name} may depend`);
  const untyped = callees.find(([, signature]) => signature === undefined);
  if (untyped) return refusal(untyped[0], "and doesn't tell its type");

  const declarations = callees.map(([name, signature]) => `${declarationOf(name, signature!)}\n`).join("");
  const [before, closing] = opening ? [`${opening}\n`, "}\n"] : ["", ""];
  return { value: { before, after: `\n${declarations}${closing}`, offset: ops[0].start } };
}
