// Helpers that keep a test to a snippet and a line or two.
import { expect } from "vitest";
import { AnalyzedDocument } from "../../server/src/analysis/analyzed-document";
import { transformSection } from "../../server/src/engines/builtin";
import { printUnit } from "../../server/src/ir/printer";
import { PASSES } from "../../server/src/passes";
import { parsePipeline } from "../../server/src/passes/pipeline";
import { dialects } from "./dialects";
import { openText } from "./document";

/** Each diagnostic, with its line counted from 1 and the text that it marks. */
export function diagnose(text: string) {
  const document = openText(text);
  return document.diagnostics().map((diagnostic) => ({
    ...diagnostic,
    line: document.buffer.positionAt(diagnostic.span.start).line + 1,
    marked: text.slice(diagnostic.span.start, diagnostic.span.end),
  }));
}

/** The errors, and any rule that failed to run. */
export function errorsOf(text: string) {
  return diagnose(text).filter(({ severity, code }) => severity === "error" || code === "internal");
}

export function expectValid(text: string) {
  expect(errorsOf(text).map(({ line, message }) => `${line}: ${message}`)).toEqual([]);
}

/** Exactly one error, whose message matches. */
export function expectError(text: string, message: string | RegExp) {
  const errors = errorsOf(text);
  expect(errors.map((error) => error.message)).toEqual([
    typeof message === "string" ? expect.stringContaining(message) : expect.stringMatching(message),
  ]);
  return errors[0];
}

/** A function around `body`, whose arguments %a, %b, … have the given types. */
export function inFunction(types: string[], body: string) {
  const inputs = types.map((type, index) => `%${String.fromCharCode(97 + index)}: ${type}`);
  return `func.func @test(${inputs.join(", ")}) {\n  ${body}\n  func.return\n}\n`;
}

/** One generic op in a function, as in `generic("tf.Neg", ["tensor<f32>"], ["tensor<f32>"])`. */
export function generic(name: string, operands: string[], results: string[], attributes = "") {
  const uses = operands.map((_, index) => `%${String.fromCharCode(97 + index)}`);
  return inFunction(
    operands,
    `"${name}"(${uses.join(", ")}) {${attributes}} : (${operands.join(", ")}) -> (${results.join(", ")})`,
  );
}

/** What the built-in engine prints. Throws its errors. */
export function opt(text: string, pipeline = "") {
  const document = new AnalyzedDocument(text, dialects, { splitsSections: false });
  const outcome = transformSection(
    document,
    document.syntax.sections.first!,
    parsePipeline(pipeline, PASSES),
    ({ unit }, run) => {
      run();
      return printUnit(unit);
    },
  );
  if ("errors" in outcome) throw new Error(outcome.errors.map(({ message }) => message).join("\n"));
  return outcome.value;
}

/** The text is valid, and prints back as it is. */
export function expectRoundTrip(text: string) {
  expect(opt(text).trim()).toBe(text.trim());
}
