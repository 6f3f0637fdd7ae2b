// What a declared attribute's value may be.
import type { Attribute } from "../../../core/attributes";
import type { AttributeDefinition, OpDefinition } from "../../../core/op";
import { quote } from "../../../core/strings";
import { elementEnum, listedCases } from "../../../dialects/catalog/samples";
import { enumCases } from "../../../dialects/facts/spellings";
import type { Field, Template } from "./template";

const TENSOR = String.raw`tensor<(?:[^<>]|<[^<>]*>)*>`;
const SCALAR = String.raw`(?<![\w.])(?:\d+(?:\.\d+)?|true|false|[A-Z][A-Z_]+|eq)(?![\w.])`;
const FIELD = new RegExp(String.raw`([%@^]\w+|${TENSOR}|"[^"]*"|\[\]|(?<=\[)[\d, ]+(?=\])|${SCALAR})`);

/** For an attribute whose definition has no example. */
const SAMPLES: Partial<Record<Attribute["kind"], string>> = {
  symbol: "@name",
  string: '"name"',
  type: "() -> ()",
  array: "[]",
};

/** An enum's cases as bare words. */
export function enumKeywords(
  op: OpDefinition | undefined,
  { name, dialectName }: AttributeDefinition,
): readonly string[] {
  const listed = dialectName ? listedCases(op, name) : [];
  return listed.length > 0 ? listed : enumCases(dialectName ?? "");
}

/** Each whole value that the attribute can have. Empty unless they are few. */
export function attributeChoices(op: OpDefinition | undefined, attribute: AttributeDefinition): string[] {
  const { name, kind, example, valueType } = attribute;
  if (kind === "boolean") return ["false", "true"];
  if (kind === "dialect") return enumKeywords(op, attribute).map((word) => example!.replace(/\w+>$/, `${word}>`));
  return listedCases(op, name).map((each) =>
    kind === "integer" ? `${each} : ${valueType?.text ?? "i64"}` : quote(each),
  );
}

export function elementChoices(op: OpDefinition | undefined, { name }: AttributeDefinition): string[] {
  const element = elementEnum(op, name);
  return element ? attributeChoices(op, { name, kind: "dialect", ...element }) : [];
}

/** Makes fields of the names, tensor types, numbers, strings and cases in a sample of MLIR. */
export function withFields(sample: string, fieldOf: (text: string) => Field = (text) => ({ text })): Template {
  return sample.split(FIELD).map((text, index) => (index % 2 === 0 ? text : fieldOf(text)));
}

export function valueTemplate(
  op: OpDefinition | undefined,
  attribute: AttributeDefinition,
  fieldOf?: (text: string) => Field,
): Template {
  const choices = attributeChoices(op, attribute);
  if (choices.length > 1) return [{ text: choices[0], choices }];
  const sample = choices[0] ?? attribute.example ?? (attribute.kind && SAMPLES[attribute.kind]) ?? "unit";
  const parts = withFields(sample === '""' ? SAMPLES.string! : sample, fieldOf);
  return parts.length > 1 ? parts : [{ text: sample }];
}
