import { isSymbolTable } from "../../analysis/symbols";
import { SyntaxView } from "../../analysis/syntax-view";
import { symbolsIn } from "../../core/attributes";
import { symbolText } from "../../core/strings";
import { signatureText, typeText } from "../../core/types";
import { calleeType } from "../../dialects/facts/callees";
import { FUNCTION } from "../../dialects/func/signature";
import { itemSpan } from "../../syntax/positions";
import type { Op } from "../../syntax/tree";
import { shortened } from "../../text/wording";
import { indentAt, insertion, lineBreakOf, type Fix, type FixRequest } from "./fix";

export function createMissingCallee({ buffer, analysis, base, diagnostic: { item, fault } }: FixRequest): Fix[] {
  if (item.kind !== "op" || (fault.code !== "undefined-symbol" && fault.code !== "missing-callee")) return [];
  const path = item.mentions.find((mention) => mention === fault.place)?.path;
  if (path?.length !== 1) return [];
  const view = new SyntaxView(item, analysis);
  const attribute = [...view.attributes].find(([, value]) =>
    symbolsIn([value]).some(([name]) => name === path[0]),
  )?.[0];
  const type = attribute === undefined ? undefined : calleeType(view, attribute);
  if (!type) return [];

  let caller: Op = item;
  while (!isSymbolTable(caller.region)) caller = caller.region.owner!;
  const { start, end } = itemSpan(caller);
  const signature = signatureText(type.inputs.map(typeText), type.results.map(typeText)).replace(/ -> \(\)$/, "");
  const declaration = `${analysis.isLegacy ? "func" : FUNCTION} private ${symbolText(path)}${signature}`;
  // After a comment that ends the caller's last line, but not after more code.
  const line = buffer.linesAround({ start: base + end, end: base + end });
  const offset = /^\s*(\/\/.*)?$/.test(buffer.slice(base + end, line.end)) ? line.end : base + end;
  const edit = insertion(offset, lineBreakOf(buffer) + indentAt(buffer, base + start) + declaration);
  return [{ title: `Declare ${shortened(symbolText(path))} with the types of this call`, edits: [edit] }];
}
