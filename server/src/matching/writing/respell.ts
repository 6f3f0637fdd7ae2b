// A changed op in the generic form, with all that didn't change spelled as its author did: attributes in their order
// and place, no defaults, and aliases.
import { attributeText, dictionaryText, type Attribute } from "../../core/attributes";
import { signatureText, typeText, type Type } from "../../core/types";
import { LooseText } from "../../syntax/loose-text";
import { Colon, END } from "../../syntax/tokens";
import type { Op } from "../../syntax/tree";
import type { Entry, Piece } from "../listing";

/** Writes out the aliases of one of the engine's prints. */
export type Expand = (text: string) => string;

interface Print {
  readonly op: Op;
  readonly expand: Expand;
}

type Entries = [string, Attribute][];

function genericOp(entry: Entry | undefined): Op | undefined {
  const op = entry?.wrapped ?? entry?.op;
  return op?.form === "generic" && op.resultTypes && !op.properties.has("") ? op : undefined;
}

function valueText({ op, expand }: Print, name: string): string | undefined {
  const value = op.properties.get(name) ?? op.attributes.get(name);
  return value && expand(attributeText(value));
}

function mergedAttributes(
  written: Op,
  before: Print,
  now: Print,
): { properties: Entries; attributes: Entries } | undefined {
  const merged = { properties: [] as Entries, attributes: [] as Entries };
  const printed = (name: string, text: string): [string, Attribute] => [
    name,
    text === "unit" ? { kind: "unit" } : { kind: "alias", name, written: text },
  ];
  for (const place of ["properties", "attributes"] as const) {
    for (const [name, value] of written[place]) {
      const [old, text] = [valueText(before, name), valueText(now, name)];
      // The engine reads it as another attribute, or not at all.
      if (old === undefined) return undefined;
      if (text !== undefined) merged[place].push(text === old ? [name, value] : printed(name, text));
    }
  }
  const movesToProperties =
    written.properties.size === 0 && [...written.attributes.keys()].some((name) => before.op.properties.has(name));
  for (const place of ["properties", "attributes"] as const) {
    for (const name of now.op[place].keys()) {
      const text = valueText(now, name)!;
      if (written.properties.has(name) || written.attributes.has(name) || text === valueText(before, name)) continue;
      merged[movesToProperties ? "attributes" : place].push(printed(name, text));
    }
  }
  return merged;
}

function typesOf({ operands, resultTypes }: Op): string[][] {
  const texts = (types: readonly (Type | undefined)[]): string[] => types.map((type) => (type ? typeText(type) : ""));
  return [texts(operands.map(({ type }) => type)), texts(resultTypes!)];
}

function mergedSignature(written: Op, before: Print, now: Print): string {
  const [authors, old] = [typesOf(written), typesOf(before.op)];
  const [inputs, results] = typesOf(now.op).map((types, side) =>
    types.map((type, index) => {
      const text = now.expand(type);
      return (text === before.expand(old[side][index] ?? "") && authors[side][index]) || text;
    }),
  );
  return signatureText(inputs, results);
}

/** The piece that closes a generic op's operands, and the offset after that in it. */
function afterOperands(pieces: readonly Piece[], { wrapped }: Entry): [number, number] | undefined {
  // What wraps an op may have operands of its own.
  let isPastName = !wrapped;
  for (const [index, piece] of pieces.entries()) {
    if (typeof piece !== "string") continue;
    const from = isPastName ? 0 : piece.indexOf('"');
    if (from < 0) continue;
    isPastName = true;
    if (piece.includes(")", from)) return [index, piece.indexOf(")", from) + 1];
  }
  return undefined;
}

/** What the author wrote between the operands and the colon, line breaks and all, if the op has no regions. */
function attributesAsWritten(written: Entry, newIndent: string): string | undefined {
  const { pieces, bodies, indent } = written;
  if (bodies.length > 0 || pieces.some((piece) => typeof piece === "string" && piece.includes("//"))) return undefined;
  const [index, start] = afterOperands(pieces, written)!;
  const text = pieces[index] as string;
  const loose = new LooseText(text);
  let token = loose.tokenAt(start);
  while (token.tokenType !== Colon && token.tokenType !== END)
    token = loose.tokenAt((token.image === "{" ? loose.bracketEnd(token.startOffset) : undefined) ?? token.end);
  return text.slice(start, token.startOffset).replaceAll("\r", "").replaceAll(`\n${indent}`, `\n${newIndent}`);
}

/** The op's pieces, or nothing if it can't be respelled. */
export function respelled(entry: Entry, expandBaseline: Expand, expandResult: Expand): Piece[] | undefined {
  const [op, old, written] = [entry, entry.source, entry.source?.source].map(genericOp);
  if (!op || op.name !== old?.name || op.name !== written?.name) return undefined;
  const [before, now] = [
    { op: old, expand: expandBaseline },
    { op, expand: expandResult },
  ];
  const merged = mergedAttributes(written, before, now);
  if (!merged || op.successors.length > 0 || written.successors.length > 0) return undefined;

  const propertiesText = (entries: Entries): string => (entries.length > 0 ? ` <${dictionaryText(entries)}>` : "");
  const endText = (entries: Entries, signature: string): string =>
    `${entries.length > 0 ? ` ${dictionaryText(entries)}` : ""} : ${signature}`;
  const [inputs, results] = typesOf(op);
  const printedEnd = expandResult(endText([...op.attributes], signatureText(inputs, results)));
  const printedProperties = expandResult(propertiesText([...op.properties]));

  const pieces = [...entry.pieces];
  const last = pieces.findLastIndex((piece) => typeof piece === "string");
  const end = pieces[last] as string;
  if (!end.endsWith(printedEnd)) return undefined;
  const signature = mergedSignature(written, before, now);
  const isKept = (place: keyof typeof merged): boolean =>
    merged[place].length === written[place].size &&
    merged[place].every(([name, value]) => written[place].get(name) === value);
  const kept =
    isKept("properties") && isKept("attributes") ? attributesAsWritten(entry.source!.source!, entry.indent) : undefined;
  pieces[last] =
    end.slice(0, -printedEnd.length) +
    (kept === undefined ? endText(merged.attributes, signature) : `${kept}: ${signature}`);
  const [first, at] = afterOperands(pieces, entry)!;
  const start = pieces[first] as string;
  if (!start.startsWith(printedProperties, at)) return undefined;
  pieces[first] =
    `${start.slice(0, at)}${kept === undefined ? propertiesText(merged.properties) : ""}${start.slice(at + printedProperties.length)}`;
  return pieces;
}
