import { AnalyzedDocument } from "../../server/src/analysis/analyzed-document";
import { SyntaxView } from "../../server/src/analysis/syntax-view";
import { forEachItem } from "../../server/src/syntax/tree";
import { dialects } from "../support/dialects";

/** The last op of a name in a text, as a rule sees it. */
export function lastOpNamed(text: string, name: string) {
  const document = new AnalyzedDocument(text, dialects);
  const section = document.syntax.sections.first!;
  let last;
  for (const top of section.root.items)
    forEachItem(top, (item) => {
      if (item.kind === "op" && item.name === name) last = item;
    });
  return new SyntaxView(last, document.analysisOf(section));
}
