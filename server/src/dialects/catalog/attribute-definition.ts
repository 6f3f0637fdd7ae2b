// An attribute's definition, for custom syntax and for the fix that adds a missing one.
import type { Attribute } from "../../core/attributes";
import type { AttributeDefinition } from "../../core/op";
import { attributeFacts, typeNamed, type AttributeFacts } from "./declarations";
import { termAt, type AttributeEntry, type DialectData } from "./entries";

const KINDS: Readonly<Record<string, Attribute["kind"]>> = {
  array: "array",
  boolean: "boolean",
  dictionary: "dictionary",
  float: "float",
  integer: "integer",
  string: "string",
  type: "type",
  unit: "unit",
  symbol: "symbol",
  flatSymbol: "symbol",
  denseIntegers: "dense",
  denseNumbers: "dense",
};

const EXAMPLES: Readonly<Record<string, string>> = {
  boolean: "false",
  dictionary: "{}",
  type: "tensor<f32>",
  unit: "unit",
  symbol: "@name",
  flatSymbol: "@name",
  typed: "dense<0> : tensor<i32>",
  elements: "dense<0> : tensor<i32>",
};

/** Each has a number for each dimension of an image, which its constraint doesn't say. */
const WINDOW_STEPS = /^(?:strides|ksizes?|rates|dilations)$/;

/** What follows the name of a dialect's attribute, by its mnemonic. */
const EXAMPLE_BODIES: Readonly<Record<string, string>> = {
  shape: "<*>",
  func: "<@name, {}>",
  version: "<producer = 0, min_consumer = 0>",
  channel_handle: "<handle = 0, type = 0>",
  conv: "<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>",
  dot: "<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>",
  gather: "<index_vector_dim = 0>",
  scatter: "<index_vector_dim = 0>",
};

function dialectExample(name: string, onlyCase: string | undefined, data: DialectData): string | undefined {
  const enumExample: string | undefined = data.enumExamples[name];
  if (enumExample) return onlyCase ? enumExample.replace(/\w+>$/, `${onlyCase}>`) : enumExample;
  const [dialect, mnemonic] = name.split(".");
  if (mnemonic === "const_bytes") return `${dialect}<${mnemonic} : "0x">`;
  return EXAMPLE_BODIES[mnemonic] && name + EXAMPLE_BODIES[mnemonic];
}

function exampleOf(facts: AttributeFacts, data: DialectData): string | undefined {
  const { classes, types, cases, each, least, leastLength } = facts;
  const [name = "", type] = [classes.at(0), types.at(0)];
  if (name.startsWith("#")) return dialectExample(name, cases[0], data);
  if (name === "string") return JSON.stringify(cases[0] ?? "");
  if (name === "integer") return `${Math.max(least ?? 0, 0)} : ${type ?? "i64"}`;
  if (name === "float") return `0.0 : ${type ?? "f32"}`;
  if (name === "type" && type === "function") return "() -> ()";
  if (name.startsWith("dense")) return `dense<0> : tensor<1x${type ?? "i64"}>`;
  if (name.startsWith("array<")) return name;
  if (name !== "array") return EXAMPLES[name];
  const element = (each && exampleOf(attributeFacts(each), data)) ?? "0";
  return `[${Array.from({ length: leastLength ?? 0 }, () => element).join(", ")}]`;
}

function kindOf(name: string): Attribute["kind"] | undefined {
  return name.startsWith("#") ? "dialect" : name.startsWith("array<") ? "denseArray" : KINDS[name];
}

function ones({ leastLength }: AttributeFacts, opName: string): string {
  const length = leastLength ?? (opName.includes("3D") ? 5 : 4);
  return `[${Array.from({ length }, () => 1).join(", ")}]`;
}

export function attributeDefinition(
  { name, optional, value }: AttributeEntry,
  opName: string,
  data: DialectData,
): AttributeDefinition {
  const facts = attributeFacts(termAt(data, value) ?? true);
  const only = facts.classes.length === 1 ? facts.classes[0] : "";
  const typeName = /^array<(.*)>$/.exec(only)?.[1] ?? (facts.types.length === 1 ? facts.types[0] : "");
  return {
    name,
    optional,
    kind: kindOf(only),
    example: only === "array" && WINDOW_STEPS.test(name) ? ones(facts, opName) : exampleOf(facts, data),
    cases: only === "string" ? facts.cases.map((each) => JSON.stringify(each)) : undefined,
    valueType: typeNamed(typeName),
    dialectName: only.startsWith("#") ? only.slice(1) : undefined,
  };
}
