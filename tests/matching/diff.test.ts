import fc from "fast-check";
import { expect, test } from "vitest";
import { editsBetween, indexedDiff } from "../../server/src/text/diff";

const SEEDED = { seed: 1, numRuns: 100 };
const lines = fc.array(
  fc.nat(400).map((number) => `%${number % 300} = op${number}`),
  { maxLength: 300, size: "max" },
);

test("a diff holds both texts, each line with its index", () => {
  const holdsBoth = (before: string[], after: string[]) => {
    const diff = indexedDiff(before, after, Infinity);
    expect(diff.filter(({ kind }) => kind !== "added").map(({ text }) => text)).toEqual(before);
    expect(diff.filter(({ kind }) => kind !== "removed").map(({ index }) => after[index!])).toEqual(after);
  };
  fc.assert(fc.property(lines, lines, holdsBoth), SEEDED);
});

test("thousands of moved lines leave the others matched", () => {
  const numbered = (stem: string) => Array.from({ length: 3000 }, (_, index) => stem + index);
  const [moved, kept] = [numbered("c"), numbered("k").concat("end")];
  const diff = indexedDiff([...moved, ...kept], [...moved.toReversed(), ...kept], 0);
  expect(diff.at(-1)).toEqual({ kind: "gap", text: expect.stringMatching(/^300[12] /) });
});

test("an edit turns one text into the other", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "\n", "\r\n") });
  const turns = (before: string, after: string) => {
    const [{ span, text } = { span: { start: 0, end: 0 }, text: "" }] = editsBetween(before, after);
    expect(before.slice(0, span.start) + text + before.slice(span.end)).toBe(after);
  };
  fc.assert(fc.property(text, text, turns), { ...SEEDED, numRuns: 1000 });
});
