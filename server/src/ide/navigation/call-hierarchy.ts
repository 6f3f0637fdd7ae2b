import type { AnalyzedDocument } from "../../analysis/analyzed-document";
import { symbolText } from "../../core/strings";
import { namePlace } from "../../syntax/positions";
import type { Op } from "../../syntax/tree";
import type { Span } from "../../text/span";
import { shortened } from "../../text/wording";
import { callerOf, callsIn, callsOf, callsTo, entryReasons, type Call } from "../calls";
import { functionName, isCallable } from "../functions";
import { targetAt } from "../names";
import { PlacedSection } from "../placed-section";
import { cursorAt, touches } from "./cursor";

export interface CallNode {
  /** A caller is `other` when it is no function, such as a graph or the list of a model's initializers. */
  readonly kind: "function" | "other";
  readonly name: string;
  /** Why it is an entry, and its roles in the calls that led to it. */
  readonly detail: string;
  readonly span: Span;
  readonly nameSpan: Span;
}

export interface CallEdge {
  /** The far end. */
  readonly node: CallNode;
  /** Where the caller names the callee. */
  readonly sites: readonly Span[];
}

/** What finds a node again, also after an edit has moved it. */
export interface NodeKey {
  readonly name: string;
  readonly offset: number;
}

/** A broken op may have no name, and an editor refuses an item without one. */
function nameOf(op: Op): string {
  return shortened(isCallable(op) ? functionName(op) : op.name || "(unnamed op)");
}

function nodeOf(section: PlacedSection, op: Op, roles: string = ""): CallNode {
  const isFunction = isCallable(op);
  const reasons = isFunction ? entryReasons(op, section.analysis) : [];
  return {
    kind: isFunction ? "function" : "other",
    name: nameOf(op),
    detail: [reasons.length > 0 ? `entry: ${reasons.join(", ")}` : "", roles].filter(Boolean).join(" · "),
    span: section.spanOf(op),
    nameSpan: section.spanOf(op, isFunction ? op.symbol! : namePlace(op)),
  };
}

/** A function of a dump often comes without its callees. Such a node stands at the call. */
function absentNode(section: PlacedSection, { op, path, place }: Call, roles: string): CallNode {
  const span = section.spanOf(op, place);
  const name = shortened(symbolText(path));
  return { kind: "function", name, detail: `not defined here · ${roles}`, span, nameSpan: span };
}

/** The functions named at an offset, or else the one around it. */
export function callNodesAt(document: AnalyzedDocument, offset: number): CallNode[] {
  const cursor = cursorAt(document, offset);
  if (!cursor) return [];
  const { section, item } = cursor;
  const target = targetAt(document, offset);
  if (target?.kind === "symbol" && isCallable(target.op)) return [nodeOf(section, target.op)];
  if (target?.kind === "attributeAlias" && item.kind === "op") {
    const behindAlias = callsOf(item, section.analysis).filter(({ place }) =>
      touches(section.spanOf(item, place), offset),
    );
    const callees = new Set(behindAlias.flatMap(({ callee }) => callee ?? []));
    if (callees.size > 0) return Array.from(callees, (callee) => nodeOf(section, callee));
  }
  const op = item.kind === "op" ? item : item.region.owner;
  const caller = op && callerOf(op);
  return caller && isCallable(caller) ? [nodeOf(section, caller)] : [];
}

function findNode(document: AnalyzedDocument, { name, offset }: NodeKey): [PlacedSection, Op] | undefined {
  const section = PlacedSection.at(document, offset);
  const item = section?.itemAt(offset);
  if (!section) return undefined;
  if (item?.kind === "op" && nameOf(item) === name) return [section, item];
  const { symbols } = section.analysis.names;
  const namesakes = [...symbols.definedNames()]
    .flatMap((each) => symbols.get(each)!.definitions.map((definition) => definition.item as Op))
    .filter((op) => nameOf(op) === name);
  return namesakes.length === 1 ? [section, namesakes[0]] : undefined;
}

function edgesOf(section: PlacedSection, calls: readonly Call[], farEnd: (call: Call) => Op | undefined): CallEdge[] {
  const groups = new Map<Op | string, Call[]>();
  for (const call of calls) {
    const key = farEnd(call) ?? symbolText(call.path);
    if (groups.has(key)) groups.get(key)!.push(call);
    else groups.set(key, [call]);
  }
  return Array.from(groups, ([end, group]) => {
    const roles = shortened([...new Set(group.map(({ op, role }) => `${op.name}: ${role}`))].join(", "));
    const places = new Map(group.map(({ op, place }) => [place, op]));
    return {
      node: typeof end === "string" ? absentNode(section, group[0], roles) : nodeOf(section, end, roles),
      sites: Array.from(places, ([place, op]) => section.spanOf(op, place)),
    };
  });
}

export function incomingCalls(document: AnalyzedDocument, key: NodeKey): CallEdge[] {
  const [section, op] = findNode(document, key) ?? [];
  return section && op ? edgesOf(section, callsTo(op, section.analysis), (call) => callerOf(call.op)) : [];
}

export function outgoingCalls(document: AnalyzedDocument, key: NodeKey): CallEdge[] {
  const [section, op] = findNode(document, key) ?? [];
  return section && op ? edgesOf(section, callsIn(op, section.analysis), (call) => call.callee) : [];
}
