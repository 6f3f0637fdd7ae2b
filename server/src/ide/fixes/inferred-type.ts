import { SyntaxView } from "../../analysis/syntax-view";
import { contradiction, withInferred } from "../../core/inference";
import { typeText, type Type } from "../../core/types";
import { functionTypeOf } from "../../dialects/func/signature";
import { itemSpan } from "../../syntax/positions";
import type { Op } from "../../syntax/tree";
import type { Span } from "../../text/span";
import { shortened } from "../../text/wording";
import { isTerminator, resultsOf } from "../dataflow/values";
import { operandOf } from "../shapes/passages";
import type { Fix, FixRequest } from "./fix";

const MOST_USERS_CHANGED = 100;

/** Where an op's text has the types that `pick` names, if it writes them for those values alone. */
function spansIn(op: Op, { document, buffer, base }: FixRequest, pick: (op: Op) => (Type | undefined)[]): Span[] {
  const { start, end } = itemSpan(op);
  // A function's types are all before its body.
  const text = op.symbol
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

/** The type of a result at each of its uses, and in the signature of a function that returns it. */
function spansAtUses(op: Op, index: number, request: FixRequest): Span[] {
  const { analysis } = request;
  const name = resultsOf(op).at(index)?.definition.name;
  const users = name === undefined ? [] : (analysis.names.scopeOf(op.region).values.get(name)?.users ?? []);
  return [...new Set(users as Op[])].slice(0, MOST_USERS_CHANGED).flatMap((user) => {
    const positions = [...user.operands.keys()].filter((position) => {
      const used = operandOf(user, position, analysis);
      return used?.source === op && used.index === index;
    });
    const { owner, labels } = user.region;
    const func = isTerminator(user) && owner?.symbol && labels.length === 0 ? owner : undefined;
    const returned = (parsed: Op): (Type | undefined)[] =>
      positions.map((position) => functionTypeOf(new SyntaxView(parsed, analysis))?.results[position]);
    return [
      ...spansIn(user, request, ({ operands }) => positions.map((position) => operands[position]?.type)),
      ...(func ? spansIn(func, request, returned) : []),
    ];
  });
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
    const edits = [...own, ...spansAtUses(named, index, request)].map((span) => ({ span, text }));
    return own.length > 0 ? [{ title: `Write the inferred type, ${shortened(text)}`, edits, isPreferred: true }] : [];
  });
}
