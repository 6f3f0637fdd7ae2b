import { expect, test } from "vitest";
import { AnalyzedDocument } from "../../server/src/analysis/analyzed-document";
import { stringAttribute } from "../../server/src/core/attributes";
import { transformSection } from "../../server/src/engines/builtin";
import { printUnit } from "../../server/src/ir/printer";
import { after } from "../../server/src/ir/rewriter";
import { dialects } from "../support/dialects";
import { expectValid } from "../support/mlir";

/** The lines of a function's body after `change` has had its ops, or the pass's error. */
function rewritten(body: string, change) {
  const text = `func.func @f(%x: tensor<f32>, %y: tensor<i32>) {\n${body}\nreturn\n}`;
  const document = new AnalyzedDocument(text, dialects, { splitsSections: false });
  const run = (module, rewriter) => change(rewriter, module.body.first.body.ops, module.body.first.body);
  const steps = [{ pass: { name: "test", summary: "", run }, options: { flags: new Map(), lists: new Map() } }];
  const outcome = transformSection(document, document.syntax.sections.first!, steps, ({ unit }, apply) => {
    apply();
    return printUnit(unit);
  });
  if ("errors" in outcome) return outcome.errors[0].message;
  expectValid(outcome.value);
  return outcome.value
    .split("\n")
    .slice(1, -3)
    .map((line) => line.trim());
}

const NEGATE = '"tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>';

test("a clone gives way to the original's name, and keeps the names inside", () => {
  const region = ['"a.op"() ({', `%b = ${NEGATE}`, '"a.use"(%b) : (tensor<f32>) -> ()', "}) : () -> i1"];
  const named = (name: string) => region.with(0, `${name} = ${region[0]}`);
  const lines = rewritten(named("%a").join("\n"), (rewriter, [op]) => rewriter.clone(op, after(op)));
  expect(lines).toEqual([...named("%a"), ...named("%a_0")]);
});

test("a value that moves out of a region gives way to one of its name in another", () => {
  const holder = `"a.op"() ({\n%a = ${NEGATE}\n"a.end"() : () -> ()\n}) : () -> ()`;
  const lines = rewritten(`${holder}\n${holder}`, (rewriter, [op]) => rewriter.move(op.body.first, op));
  expect(lines.filter((line) => line.startsWith("%"))).toEqual([`%a_0 = ${NEGATE}`, `%a = ${NEGATE}`]);
});

test("changing an op's attributes leaves those of its twin", () => {
  const op = '"a.op"() <{p = 1}> {a = 1} : () -> ()';
  const lines = rewritten([op, op, op].join("\n"), (rewriter, [first, second]) => {
    rewriter.setAttribute(first, "a", stringAttribute("new"));
    rewriter.removeAttribute(second, "p");
  });
  expect(lines).toEqual(['"a.op"() <{p = 1}> {a = "new"} : () -> ()', '"a.op"() {a = 1} : () -> ()', op]);
});

test.each([3, 100])("uses are replaced among %i operands", (count) => {
  const use = (name: string, type: string) =>
    `"a.op"(${Array(count).fill(name).join(", ")}) : (${Array(count).fill(type).join(", ")}) -> ()`;
  const lines = rewritten(`%a = ${NEGATE}\n${use("%a", "tensor<f32>")}`, (rewriter, [op], { arguments: [x, y] }) => {
    rewriter.replaceUses(op.results[0], x);
    rewriter.erase(op);
    rewriter.replaceUses(x, y);
  });
  expect(lines).toEqual([use("%y", "tensor<i32>")]);
});

test.each([
  ["an operand", (rewriter, [op], block) => rewriter.setOperand(op, 0, block.arguments[1])],
  ["uses", (rewriter, _, block) => rewriter.replaceUses(...block.arguments)],
])("an op is verified again after a change of %s", (_, change) => {
  expect(rewritten(`%a = ${NEGATE}`, change)).toContain("test leaves invalid IR");
});

test("what is still used can't be erased", () => {
  expect(rewritten(`%a = ${NEGATE}`, (rewriter, _, block) => rewriter.eraseArgument(block, 0))).toContain("still uses");
  const body = `%a = ${NEGATE}\n"a.use"(%a) : (tensor<f32>) -> ()`;
  expect(rewritten(body, (rewriter, [op]) => rewriter.erase(op))).toContain("whose result a.use still uses");
});
