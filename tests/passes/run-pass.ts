import { AnalyzedDocument } from "../../server/src/analysis/analyzed-document";
import { transformSection } from "../../server/src/engines/builtin";
import { printUnit } from "../../server/src/ir/printer";
import { PASSES } from "../../server/src/passes";
import { parsePipeline } from "../../server/src/passes/pipeline";
import { dialects } from "../support/dialects";

/** A pipeline of one pass, nested as TensorFlow needs it. */
export function pipelineOf(name: string, options?: string): string {
  const pass = PASSES.find((candidate) => candidate.name === name);
  const step = options ? `${name}{${options}}` : name;
  return pass?.anchor && pass.anchor !== "builtin.module" ? `${pass.anchor}(${step})` : step;
}

/** What the built-in engine prints, or its first error, with a line counted from 1. */
export function runPass(text: string, pipeline: string): { printed?: string; error?: string; line?: number } {
  const document = new AnalyzedDocument(text, dialects, { splitsSections: false });
  const steps = parsePipeline(pipeline, PASSES);
  const outcome = transformSection(document, document.syntax.sections.first!, steps, ({ unit }, run) => {
    run();
    return printUnit(unit);
  });
  if ("value" in outcome) return { printed: outcome.value };
  const [{ message, span }] = outcome.errors;
  return { error: message, line: span && document.buffer.positionAt(span.start).line + 1 };
}
