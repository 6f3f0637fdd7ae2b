import type { Attribute } from "../../core/attributes";
import type { DialectRegistry } from "../../core/dialect";
import type { Type } from "../../core/types";
import { SyntaxDocument } from "../../syntax/document";

/** A type on its own, with its aliases unresolved. Absent when the text is no type. */
export function parseType(text: string, dialects: DialectRegistry): Type | undefined {
  const alias = new SyntaxDocument(`!t = ${text}`, dialects).sections.first?.root.items.first;
  return alias?.kind === "alias" ? alias.type : undefined;
}

/** The same for an attribute. */
export function parseAttribute(text: string, dialects: DialectRegistry): Attribute | undefined {
  const alias = new SyntaxDocument(`#a = ${text}`, dialects).sections.first?.root.items.first;
  return alias?.kind === "alias" ? alias.attribute : undefined;
}
