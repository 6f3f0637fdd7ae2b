import type { AnalyzedDocument } from "../../analysis/analyzed-document";
import type { Span } from "../../text/span";
import { withoutPausing, type Work } from "../../text/work";
import { hoverAt, type Hover } from "./hover";
import { inferAhead } from "./inferred";
import { inlayHints, type HintSettings, type InlayHint } from "./inlay-hints";
import { semanticTokens, type SemanticToken } from "./semantic-tokens";

/** What the text means, shown beside it. */
export class Reading {
  constructor(private readonly document: AnalyzedDocument) {}

  hover(offset: number): Hover | undefined {
    return hoverAt(this.document, offset);
  }

  *hoverWithPauses(offset: number): Work<Hover | undefined> {
    yield* inferAhead(this.document, offset);
    return this.hover(offset);
  }

  semanticTokens(span: Span): { tokens: SemanticToken[]; isCut: boolean } {
    return semanticTokens(this.document, span);
  }

  inlayHints(span: Span, settings: HintSettings): InlayHint[] {
    return withoutPausing(this.inlayHintsWithPauses(span, settings));
  }

  inlayHintsWithPauses(span: Span, settings: HintSettings): Work<InlayHint[]> {
    return inlayHints(this.document, span, settings);
  }
}
