import fc from "fast-check";
import { test } from "vitest";
import type { MlirDocument } from "../../../server/src/ide/mlir-document";
import { openText } from "../../support/document";
import { AT_AN_OFFSET, OF_THE_TEXT } from "./features";
import { anyOf, editOf, mlirFixtures, mutated, mutations, place, settings } from "./mutations";

const TEXTS = mlirFixtures();
const places = fc.array(place, { minLength: 4, maxLength: 4 });

function askEverything(document: MlirDocument, offsets: number[]) {
  for (const offset of offsets) for (const ask of Object.values(AT_AN_OFFSET)) ask(document, offset);
  for (const ask of Object.values(OF_THE_TEXT)) ask(document);
}

test.each(["", "\n", "%", '"', "}", "// -----", "func.func @f("])("every feature answers throughout %j", (text) => {
  askEverything(openText(text), [...Array(text.length + 1).keys()]);
});

test("every feature answers at any position of a damaged text", () => {
  const property = fc.property(mutated(TEXTS), places, (text, fractions) =>
    askEverything(openText(text), [0, text.length, ...fractions.map((each) => Math.floor(each * text.length))]),
  );
  fc.assert(property, settings(100));
});

test("every feature answers around an edit, after each of several", () => {
  const property = fc.property(anyOf(TEXTS), mutations, (text, all) => {
    const document = openText(text);
    for (const mutation of all) {
      const edit = editOf(document.buffer.toString(), mutation);
      document.edit(edit, edit.text);
      askEverything(document, [edit.start, edit.start + edit.text.length]);
    }
  });
  fc.assert(property, settings(60));
});
