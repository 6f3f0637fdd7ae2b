// A short way to write one op: `Reshape(2x3xf32; 2xi32 = [3, 2]) -> 3x2xf32 {attributes}`.
// A name with no dialect is of tf. Types are tensors, without the `tensor<>`, or `none`. An operand with `=` is a
// constant, and `!name` is `!tf_type.name`.
import { expect, it } from "vitest";
import { withInferred } from "../../server/src/core/inference";
import { tensorType } from "../../server/src/core/types";
import { diagnose, expectError, expectValid } from "../support/mlir";
import { lastOpNamed } from "./last-op";

/** An op, and part of its one error. With no error, it is valid. */
export type Case = [op: string, error?: string];

const CONSTANTS = { tf: "tf.Const", tfl: "arith.constant", tensor: "arith.constant" };

const tensor = (text: string) =>
  text.trim() === "none" ? "none" : `tensor<${text.trim().replace(/!(?!quant)/g, "!tf_type.")}>`;
const listOf = (text: string) => text.split(";").filter((part) => part.trim());

function partsOf(op: string) {
  const [, dialect = "tf", name, operandText, resultText, attributes] =
    /^(?:(\w+)\.)?(\w+)\((.*?)\) ->((?:(?!\(?\{).)*)([^]*)$/.exec(op)!;
  return { dialect, name: `${dialect}.${name}`, operandText, resultText, attributes };
}

export function expand(op: string, functions = "") {
  const { dialect, name, operandText, resultText, attributes } = partsOf(op);
  const operands = listOf(operandText).map((operand, index) => {
    const [type, value] = operand.split("=");
    return { name: `%v${index}`, type: tensor(type), value };
  });
  const inputs = operands.filter(({ value }) => !value).map(({ name, type }) => `${name}: ${type}`);
  const constant = CONSTANTS[dialect] ?? `${dialect}.constant`;
  const constants = operands
    .filter(({ value }) => value)
    .map(({ name, type, value }) => `${name} = "${constant}"() {value = dense<${value}> : ${type}} : () -> ${type}`);
  const signature = `(${operands.map(({ type }) => type).join(", ")}) -> (${listOf(resultText).map(tensor).join(", ")})`;
  const use = `"${name}"(${operands.map(({ name }) => name).join(", ")}) ${attributes} : ${signature}`;
  return [`func.func @test(${inputs.join(", ")}) {`, ...constants, use, "func.return", "}", functions].join("\n");
}

export function expectVerdict(text: string, error?: string) {
  if (error === undefined) expectValid(text);
  else expectError(text, error);
}

export function check(cases: Case[], functions = "") {
  it.each(cases.map(([op, error]) => ({ op, error })))("$op", ({ op, error }) =>
    expectVerdict(expand(op, functions), error),
  );
}

/** An op whose results have exactly the shapes that are inferred, and its cost, if that is to be checked. */
export type Computed = [op: string, cost?: number];

export function infers(cases: Computed[]) {
  it.each(cases.map(([op, cost]) => ({ op, cost })))("infers $op", ({ op, cost }) => {
    expect(diagnose(expand(op)).map(({ message }) => message)).toEqual([]);
    const view = lastOpNamed(expand(op), partsOf(op).name);
    const { results } = view.definition.infer(view);
    const inferred = view.resultTypes.map(({ element }, index) =>
      withInferred(tensorType(undefined, element), results[index] ?? { sizes: undefined }),
    );
    expect(inferred.map(({ shape }) => shape)).toEqual(view.resultTypes.map(({ shape }) => shape));
    if (cost !== undefined) expect(view.definition.cost(view)).toBe(cost);
  });
}

/** Ops that their verifiers accept, each with part of its one warning. */
export function warns(cases: [op: string, warning: string][]) {
  it.each(cases.map(([op, warning]) => ({ op, warning })))("warns of $op", ({ op, warning }) =>
    expect(diagnose(expand(op))).toMatchObject([
      { code: "shape-conflict", severity: "warning", message: expect.stringContaining(warning) },
    ]),
  );
}
