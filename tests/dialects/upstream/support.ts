import { readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { AnalyzedDocument } from "../../../server/src/analysis/analyzed-document";
import { attributeText } from "../../../server/src/core/attributes";
import { transformSection } from "../../../server/src/engines/builtin";
import { dialects } from "../../support/dialects";
import { errorsOf, inFunction } from "../../support/mlir";

/** Each section of each file in a folder, with a name. */
export function fixturesIn(folder: URL) {
  return readdirSync(folder).flatMap((file) =>
    readFileSync(new URL(file, folder), "utf8")
      .split("// -----\n")
      .map((text, index) => [`${file} #${index + 1}`, text]),
  );
}

/** The name, types and attributes of each op, however the text spells it. */
export function meaningOf(text: string) {
  const document = new AnalyzedDocument(text, dialects, { splitsSections: false });
  const outcome = transformSection(document, document.syntax.sections.first!, [], ({ unit }) =>
    unit.module.postorder().map((op) => ({
      name: op.name,
      isGuessed: op.template !== undefined,
      operands: op.operands.map((value) => `${value.name?.text}: ${value.type?.text}`),
      results: op.results.map((value) => value.type?.text),
      attributes: Object.fromEntries(Array.from(op.attributes, ([name, value]) => [name, attributeText(value)])),
    })),
  );
  if ("errors" in outcome) throw new Error(outcome.errors.map(({ message }) => message).join("\n"));
  return outcome.value;
}

/** A function around `body`, whose arguments %a, %b, … have the types that `types` lists with semicolons. */
export function within(types: string, body: string) {
  return inFunction(types ? types.split("; ") : [], body);
}

/** A slip in the first valid text that has `right` gives these errors and no others. */
export function expectSlipFound(texts: string[], right: string, wrong: string, messages: string | string[]) {
  const text = texts.find((candidate) => candidate.includes(right))!;
  const found = errorsOf(text.replace(right, wrong)).map((error) => error.message);
  expect(found).toEqual([messages].flat().map((message) => expect.stringContaining(message)));
}
