import { expect, test } from "vitest";
import { LooseText, outsideStrings } from "../../server/src/syntax/loose-text";
import { PrintedAliases } from "../../server/src/syntax/printed-aliases";

test("nothing in a string is replaced, whatever its escapes", () => {
  const loose = new LooseText(String.raw`%a "%b" %c "\"%d\\" %e`);
  expect(loose.replaced(outsideStrings(/%\w/), ({ end }) => ["_", end])).toBe(String.raw`_ "%b" _ "\"%d\\" _`);
});

test("a bracket is closed by no arrow, string or comment", () => {
  const inside = '<(i1) -> tuple<i1>, ">" // >\n>';
  expect(new LooseText(`${inside} >`).bracketEnd(0)).toBe(inside.length);
});

test("a location that is an attribute's value, or in a comment, doesn't trail", () => {
  const text = 'x.op (%a: i1 loc ("a)")) {b = loc("b"), c = " loc(c)"} loc(#d) // loc(e)';
  const spans = new LooseText(text).trailingLocations();
  expect(spans.map(({ start, end }) => text.slice(start, end))).toEqual(['loc ("a)")', "loc(#d)"]);
});

test("a location's alias keeps its loc(…) only outside a location", () => {
  const aliases = new PrintedAliases();
  const rest = aliases.takeFrom('#a = loc("a")\nx.op {b = #a} loc(fused[#a, #c])\n#c = loc("c"(#a))\n');
  expect(aliases.expand(rest)).toBe('x.op {b = loc("a")} loc(fused["a", "c"("a")])\n');
});
