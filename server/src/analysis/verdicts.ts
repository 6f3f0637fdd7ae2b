// A model has few distinct ops, apart from the names of their values. What is found of one holds for its likes.
import type { OpDefinition } from "../core/op";
import type { Type } from "../core/types";
import type { OpTemplate } from "../syntax/op-template";
import { RepeatedOp } from "../syntax/repeated-op";
import { NONE, type Op } from "../syntax/tree";
import type { Context } from "./context";
import { definingOp, usesAliases, type SyntaxView } from "./syntax-view";

/** Unknown ops of any number of names may have one tail. */
const MOST_KINDS_OF_A_TAIL = 64;
const MOST_SOURCES = 1000;

/** The rules asked next for the op that defines an operand. These are the kinds that led to no finding. */
interface Question {
  readonly operand: number;
  readonly answers: Map<OpKind | undefined, Verdict>;
}

type Verdict = "clean" | Question;

/** The ops of one name, with the same types and attributes, in parents of one name. */
export interface OpKind {
  readonly name: string;
  readonly parent: string | undefined;
  /** Has its definition once that is known to accept the types and attributes. */
  accepting: Set<OpDefinition> | undefined;
  verdict: Verdict | undefined;
}

// Ops that come from the same tail, or the same template, share their list of result types.
const kindsByTail = new WeakMap<readonly Type[], OpKind[]>();

function sharesVerdicts({ takesShortCuts, isLegacy }: Context): boolean {
  return takesShortCuts && !isLegacy;
}

/** Where to keep what is found of an op, if its likes may rely on that. */
export function sharedKindOf(op: Op, context: Context): OpKind | undefined {
  return sharesVerdicts(context) ? kindOf(op) : undefined;
}

/** Absent for an op that is one of a kind. */
function kindOf(op: Op): OpKind | undefined {
  const hasLikes =
    op.hasTemplate || (op.form === "generic" && !op.isBroken && op.regions === NONE && !op.symbol && !usesAliases(op));
  return hasLikes ? kindAmong(op.resultTypes!, op.name, op.region.owner?.name) : undefined;
}

function kindAmong(tail: readonly Type[], name: string, parent: string | undefined): OpKind | undefined {
  const kinds = kindsByTail.get(tail);
  for (let index = 0; kinds && index < kinds.length; index++) {
    if (kinds[index].name === name && kinds[index].parent === parent) return kinds[index];
  }
  if (kinds?.length === MOST_KINDS_OF_A_TAIL) return undefined;
  const kind: OpKind = { name, parent, accepting: undefined, verdict: undefined };
  if (kinds) kinds.push(kind);
  else kindsByTail.set(tail, [kind]);
  return kind;
}

function answerTo({ answers }: Question, source: Op | undefined): Verdict | undefined {
  const kind = source && kindOf(source);
  return source && !kind ? undefined : answers.get(kind);
}

/** Whether an op just like it has passed the checks of its meaning. Its names are another matter. */
export function isKnownToBeClean(op: Op, context: Context): boolean {
  let verdict = sharedKindOf(op, context)?.verdict;
  while (typeof verdict === "object") verdict = answerTo(verdict, definingOp(op, verdict.operand, context));
  return verdict === "clean";
}

/** The same of a repeated op and the op that it wraps, as far as that can be told without unpacking them. */
export function isWhollyKnownToBeClean(op: Op, context: Context): boolean {
  if (!(op instanceof RepeatedOp) || !sharesVerdicts(context)) return false;
  const { template, region } = op;
  const inner = template.wrapped?.template;
  return (
    isTemplateClean(template, region.owner?.name, op, context) &&
    (!inner || isTemplateClean(inner, template.name, op, context))
  );
}

function isTemplateClean(template: OpTemplate, parent: string | undefined, op: RepeatedOp, context: Context): boolean {
  let verdict = kindAmong(template.resultTypes, template.name, parent)?.verdict;
  while (typeof verdict === "object") {
    const name = op.packedNameAt(template.operands[verdict.operand].slot);
    const source = name && context.names.scopeOf(op.region).values.soleSource(name);
    if (!source) return false;
    verdict = answerTo(verdict, source === "argument" ? undefined : source);
  }
  return verdict === "clean";
}

/** Call it when the checks have found nothing through this view. */
export function rememberAsClean(kind: OpKind, { hasLookedAround, sources }: SyntaxView): void {
  const hasSharedVerdict = (source: SyntaxView | undefined): boolean =>
    !source || (!source.hasLookedAround && source.sources === NONE && kindOf(source.op) !== undefined);
  if (hasLookedAround || !sources.every(({ view }) => hasSharedVerdict(view))) return;

  const extended = (verdict: Verdict | undefined, index: number): Verdict => {
    if (index === sources.length) return "clean";
    const { operand, view } = sources[index];
    const question = typeof verdict === "object" ? verdict : { operand, answers: new Map() };
    const answer = view && kindOf(view.op);
    if (question.answers.size === MOST_SOURCES) question.answers.clear();
    question.answers.set(answer, extended(question.answers.get(answer), index + 1));
    return question;
  };
  kind.verdict = extended(kind.verdict, 0);
}
