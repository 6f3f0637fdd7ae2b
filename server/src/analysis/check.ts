import type { Finding, OpView } from "../core/op";
import { namePlace } from "../syntax/positions";
import type { Item, Op } from "../syntax/tree";
import { checkNames, describeUndefinedSymbol } from "./check-names";
import { checkValues } from "./check-values";
import { checkCallees, checkResources } from "./check-warnings";
import type { Context, Fault } from "./context";
import type { Scope } from "./names";
import { SyntaxView } from "./syntax-view";
import { isKnownToBeClean, rememberAsClean, sharedKindOf } from "./verdicts";
import { verifyOp } from "./verify";

function syntaxOf(view: OpView | undefined): Op | undefined {
  return view instanceof SyntaxView ? view.op : undefined;
}

function faultFrom(finding: Finding, op: Op, { names }: Context): Fault {
  const { code, severity, message, attribute, missingAttribute, missingSymbol, blamesParent } = finding;
  const other = syntaxOf(finding.related?.op);
  const related = other && { item: other, place: other.symbol ?? namePlace(other), message: finding.related!.message };
  const item = syntaxOf(finding.at) ?? op;
  return {
    item,
    place: namePlace(item),
    code,
    severity,
    describe: (suggests) => (missingSymbol ? describeUndefinedSymbol(missingSymbol, names.symbols, suggests) : message),
    related,
    attribute,
    missingAttribute,
    blamesParent,
  };
}

function checkMeaning(op: Op, context: Context, faults: Fault[]): void {
  const { isLegacy } = context;
  const kind = sharedKindOf(op, context);
  const accepting = kind?.accepting ?? new Set();
  const view = new SyntaxView(op, context);
  if (!view.isUnderstood) return;
  // With a name or a type wrong, the verifier would only find the consequences.
  if (faults.length === 0 && (!isLegacy || op.definition?.isTimeless)) {
    const dialects = isLegacy ? undefined : context.dialects;
    const finding = verifyOp(view, { dialects, lints: dialects?.lints, parent: op.region.owner, accepting });
    if (finding) faults.push(faultFrom(finding, op, context));
  }
  if (faults.length === 0) checkCallees(op, context, faults);
  if (!isLegacy) for (const warning of context.dialects.lints.check(view)) faults.push(faultFrom(warning, op, context));
  if (kind && faults.length === 0 && !op.mentions.some(({ path }) => path)) rememberAsClean(kind, view);
  if (kind && kind.verdict !== "clean") kind.accepting = accepting;
}

/** Everything that is wrong with one item, apart from the items in its regions. */
export function checkItem(item: Item, scope: Scope, context: Context): Fault[] {
  const faults: Fault[] = [];
  for (const problem of item.problems)
    faults.push({ place: problem, code: problem.code, describe: () => problem.message });
  checkValues(item, scope, context, faults);
  checkNames(item, scope, context, faults);
  if (item.kind === "op" && !isKnownToBeClean(item, context)) checkMeaning(item, context, faults);
  checkResources(item, context, faults);
  return faults;
}

/** For an op that mentions nothing, and whose values are known to be right. */
export function hasRightMeaning(op: Op, context: Context): boolean {
  const faults: Fault[] = [];
  if (!isKnownToBeClean(op, context)) checkMeaning(op, context, faults);
  return faults.length === 0;
}
