import { SyntaxView } from "../../analysis/syntax-view";
import { contradiction, withInferred } from "../../core/inference";
import { typeText, type Type } from "../../core/types";
import { itemSpan } from "../../syntax/positions";
import type { Op } from "../../syntax/tree";
import type { Span } from "../../text/span";
import { shortened } from "../../text/wording";
import { isTerminator, resultsOf } from "../dataflow/values";
import { operandOf, writtenType, type Value } from "../shapes/passages";
import type { Fix, FixRequest } from "./fix";

const MOST_USERS_CHANGED = 100;

/** Where an op's text has the types that `pick` names, if it writes them for those values alone. */
function spansIn(op: Op, { document, buffer, base }: FixRequest, pick: (op: Op) => (Type | undefined)[]): Span[] {
  const { start, end } = itemSpan(op);
  // In custom syntax, a function's types are all before its body.
  const text =
    op.symbol && op.form !== "generic"
      ? `${buffer.slice(base + start, base + start + op.regions[0].offset)}}`
      : buffer.slice(base + start, base + end);
  const { op: parsed, typeSpans } = document.syntax.parseAlone(text, op.region);
  if (!parsed) return [];
  const all = [...parsed.operands.map(({ type }) => type), ...(parsed.resultTypes ?? [])];
  const picked = pick(parsed);
  const count = (types: readonly unknown[], type: Type): number => types.filter((other) => other === type).length;
  return [...new Set(picked)]
    .flatMap((type) => (type && count(all, type) <= count(picked, type) && typeSpans.get(type)) || [])
    .map((span) => ({ start: base + start + span.start, end: base + start + span.end }));
}

/** As written, so with its aliases. */
function returnedBy({ properties, attributes }: Op): readonly Type[] {
  const attribute = properties.get("function_type") ?? attributes.get("function_type");
  return attribute?.kind === "type" && attribute.type.kind === "function" ? attribute.type.results : [];
}

/** The type of a result at each of its uses, and in the signature of a function that returns it. */
function spansAtUses(first: Value, request: FixRequest): Span[] {
  const { analysis } = request;
  const spans: Span[] = [];
  const changed = [first];
  const isChanged = (value: Value | undefined): boolean =>
    changed.some(({ source, index }) => value?.source === source && value.index === index);
  const change = (source: Op, index: number): void => {
    const isAlike = writtenType({ source, index }, analysis)?.text === writtenType(first, analysis)?.text;
    if (isAlike && !isChanged({ source, index }) && changed.length < MOST_USERS_CHANGED)
      changed.push({ source, index });
  };
  for (const { source, index } of changed) {
    const op = source as Op;
    const name = resultsOf(op).at(index)?.definition.name;
    const users = name === undefined ? [] : (analysis.names.scopeOf(op.region).values.get(name)?.users ?? []);
    for (const user of [...new Set(users as Op[])].slice(0, MOST_USERS_CHANGED)) {
      const positions = [...user.operands.keys()].filter((at) => isChanged(operandOf(user, at, analysis)));
      const operands = (parsed: Op): (Type | undefined)[] => positions.map((at) => parsed.operands[at]?.type);
      const own = spansIn(user, request, operands);
      // One type may stand for the operands and the result, which then changes too.
      const shared =
        own.length > 0 ? [] : spansIn(user, request, (parsed) => [...operands(parsed), parsed.resultTypes?.[0]]);
      if (shared.length > 0 && positions.length > 0 && user.resultTypes?.length === 1) {
        spans.push(...shared);
        change(user, 0);
      }
      spans.push(...own);
      const { owner, labels } = user.region;
      if (!owner || !isTerminator(user) || user.successors.length > 0 || labels.length > 1) continue;
      if (owner.symbol)
        spans.push(...spansIn(owner, request, (parsed) => positions.map((at) => returnedBy(parsed)[at])));
      // A graph or an island takes its result types from its terminator.
      else if (owner.form !== "generic" && owner.definition?.regionFlow?.wrapper) {
        spans.push(...spansIn(owner, request, ({ resultTypes }) => positions.map((at) => resultTypes?.[at])));
        for (const at of positions) change(owner, at);
      }
    }
  }
  return spans;
}

export function writeInferredType(request: FixRequest): Fix[] {
  const { item, fault } = request.diagnostic;
  if (item.kind !== "op" || (fault.code !== "shape-conflict" && fault.code !== "shape-mismatch")) return [];
  const view = new SyntaxView(item, request.analysis);
  const inference = item.definition?.infer?.(view);
  if (!inference || "conflict" in inference) return [];
  const named = item.region.form === "wrapped" ? item.region.owner! : item;
  return view.resultTypes.flatMap((written, index) => {
    const inferred = inference.results[index];
    if (!inferred || contradiction(written, inferred) === undefined) return [];
    const text = typeText(withInferred(written, inferred));
    const own = spansIn(item, request, ({ resultTypes }) => [resultTypes?.[index]]);
    const spans = [...own, ...spansAtUses({ source: named, index }, request)];
    const edits = [...new Map(spans.map((span) => [span.start, { span, text }])).values()];
    return own.length > 0 ? [{ title: `Write the inferred type, ${shortened(text)}`, edits, isPreferred: true }] : [];
  });
}
