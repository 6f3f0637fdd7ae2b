import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openText } from "../support/document";

const TEXT = readFileSync(new URL("../fixtures/hovers.mlir", import.meta.url), "utf8");
const damage = fc.tuple(fc.nat(TEXT.length), fc.nat(30), fc.constantFrom("", "\n", '"', "<", ">", "{", "}", "0", "%x"));

test("in damaged text, a hover covers its offset, and tokens are in order and on one line", () => {
  fc.assert(
    fc.property(damage, ([start, length, inserted]) => {
      const text = TEXT.slice(0, start) + inserted + TEXT.slice(start + length);
      const { reading } = openText(text);
      for (let offset = Math.max(0, start - 150); offset <= Math.min(text.length, start + 150); offset += 5) {
        const span = reading.hover(offset)?.span;
        if (span) expect(span.start <= offset && offset < span.end).toBe(true);
      }
      const whole = { start: 0, end: text.length };
      reading.semanticTokens(whole).tokens.forEach((token, index, all) => {
        expect(token.start).toBeGreaterThanOrEqual(all[index - 1]?.end ?? 0);
        expect(text.slice(token.start, token.end)).toMatch(/^\S.*$/);
      });
      for (const { kind, offset } of reading.inlayHints(whole, { operandNames: true, inheritedDevices: true }))
        if (kind === "operand") expect(text[offset]).toBe("%");
    }),
    { seed: 6, numRuns: 150 },
  );
});
