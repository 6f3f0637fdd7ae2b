// Where each of an editor's jumps leads.
import type { AnalyzedDocument } from "../../analysis/analyzed-document";
import type { Span } from "../../text/span";
import type { Frame } from "../locations";
import { definitionSpan, findDefinition, targetAt, usesOf } from "../names";
import { kindOfName } from "../sigils";
import { cursorAt, touches, type Cursor } from "./cursor";
import { heldModuleAt, type HeldModule } from "./held-module";
import { sourcesOfItem, sourcesUnder } from "./sources";
import { calleesOfItem, calleesUnder, replicaInputs } from "./stand-ins";

export type Destination =
  | { readonly kind: "name"; readonly span: Span }
  | { readonly kind: "spans"; readonly spans: readonly Span[] }
  /** The first frame whose file can be found is the one. */
  | { readonly kind: "source"; readonly frames: readonly Frame[] }
  | { readonly kind: "module"; readonly module: HeldModule };

function toSpans(spans: readonly Span[]): Destination | undefined {
  return spans.length > 0 ? { kind: "spans", spans } : undefined;
}

function toSource(frames: readonly Frame[]): Destination | undefined {
  return frames.length > 0 ? { kind: "source", frames } : undefined;
}

function toModule(module: HeldModule | undefined): Destination | undefined {
  return module && { kind: "module", module };
}

/** On the `dense_resource` before a resource's name, the name is meant. */
function nameAfterKeyword({ section, item, offset }: Cursor): number | undefined {
  const keyword = "dense_resource<";
  const names = usesOf(item).filter(({ name }) => kindOfName(name) === "resource");
  const starts = names.map((name) => section.spanOf(item, name).start);
  return starts.find((start) => touches({ start: start - keyword.length, end: start }, offset));
}

export function definitionAt(document: AnalyzedDocument, offset: number): Destination | undefined {
  const cursor = cursorAt(document, offset);
  if (!cursor) return undefined;
  const target = targetAt(document, offset) ?? targetAt(document, nameAfterKeyword(cursor) ?? offset);
  const axis = target ? undefined : findDefinition(document, offset);
  if (axis) return { kind: "name", span: axis };
  if (!target)
    return toModule(heldModuleAt(cursor, false)) ?? toSpans(calleesUnder(cursor)) ?? toSource(sourcesUnder(cursor));
  const span = definitionSpan(target);
  // From a use, the first jump is to the argument, and the second from there to the operands.
  const inputs =
    target.kind === "value" && touches(span, offset) ? replicaInputs(cursor.section, target.definition) : [];
  return toSpans(inputs) ?? { kind: "name", span };
}

/** The source of the op at an offset. */
export function declarationAt(document: AnalyzedDocument, offset: number): Destination | undefined {
  const cursor = cursorAt(document, offset);
  return cursor && toSource(sourcesOfItem(cursor));
}

/** What runs in the place of a replicated argument or of an op. */
export function implementationAt(document: AnalyzedDocument, offset: number): Destination | undefined {
  const cursor = cursorAt(document, offset);
  if (!cursor) return undefined;
  const target = targetAt(document, offset);
  const inputs = target?.kind === "value" ? replicaInputs(cursor.section, target.definition) : [];
  return toSpans(inputs) ?? toModule(heldModuleAt(cursor, true)) ?? toSpans(calleesOfItem(cursor));
}
