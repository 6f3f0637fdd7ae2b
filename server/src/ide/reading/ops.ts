// An op: what it takes and gives, where it runs, and its generic form.
import { SyntaxView } from "../../analysis/syntax-view";
import type { OpSignature, Parameter } from "../../core/op-signature";
import { quote } from "../../core/strings";
import { signatureText } from "../../core/types";
import { documentationUrl } from "../../dialects/facts/doc-links";
import type { Op, ValueUse } from "../../syntax/tree";
import { groupedValues } from "../op-signature";
import type { PlacedSection } from "../placed-section";
import { describeHeld } from "./attributes";
import { describeDistributions, describePlacement, describeShardedResults } from "./distribution";
import { costLine } from "./inferred";
import { code, joined, labelled, list, paragraph, type Block, type Description, type Line } from "./markup";
import { sourceLine } from "./origins";
import { shortAttribute, shortDictionary, shortList, shortType } from "./short-text";

const MOST_PARAMETERS = 30;
const LONGEST_REPEATED = 40;
const COUNT_MARKS = { optional: "?", many: "..." };

const useText = ({ name, index }: ValueUse): string => (index < 0 ? name : `${name}#${index}`);
const parameterText = ({ name, count }: Parameter): string => name + (count ? COUNT_MARKS[count] : "");

function heading(name: string, { operands, results }: OpSignature): string {
  const [inputs, outputs] = [operands, results].map((parameters) => parameters.map(parameterText));
  return name + (outputs.length > 0 ? signatureText(inputs, outputs) : `(${inputs.join(", ")})`);
}

/** Neighbours with one constraint share a line. `givenAt` is what the op's text has for a parameter. */
function parameterList(
  title: string,
  parameters: readonly Parameter[],
  givenAt: (index: number) => string | undefined,
): Block[] {
  const lines: Line[] = [];
  let names: string[] = [];
  for (const [index, parameter] of parameters.entries()) {
    const { constraint } = parameter;
    const given = givenAt(index);
    names.push(given ? `${parameter.name} = ${given}` : parameterText(parameter));
    if (constraint && constraint === parameters[index + 1]?.constraint) continue;
    lines.push([...joined(names.map(code)), constraint ? `: ${constraint}` : ""]);
    names = [];
  }
  return lines.length === 1
    ? paragraph(labelled(title, ...lines[0]))
    : list(labelled(title), lines, MOST_PARAMETERS, (line) => line);
}

function describeSignature(view: SyntaxView, signature: OpSignature): Block[] {
  const { operands, results, attributes, regions, rules, effects } = signature;
  const given = groupedValues(view.op, "operand", view.op.operands);
  const withoutRepetition = (result: Parameter): Parameter => {
    const like = operands.find(({ constraint }) => constraint === result.constraint);
    const isLong = (result.constraint?.length ?? 0) > LONGEST_REPEATED;
    return like && isLong ? { ...result, constraint: `any type that ${like.name} allows` } : result;
  };
  const attributeAt = (index: number): string | undefined => {
    const value = view.attribute(attributes[index].name);
    return value && shortAttribute(value);
  };
  return [
    ...parameterList("Operands", operands, (index) => given && shortList(given[index], useText)),
    ...parameterList("Results", results.map(withoutRepetition), () => undefined),
    ...parameterList("Attributes", attributes, attributeAt),
    ...paragraph(
      regions.length > 0 && labelled("Regions", ...joined(regions.map(parameterText).map(code))),
      rules.length > 0 && labelled("Rules", rules.join("; ")),
      effects && labelled("Side effects", effects),
    ),
  ];
}

/** As MLIR prints it, with the attributes that the op declares as properties. Absent when its syntax was guessed. */
function genericForm(op: Op, declared: readonly Parameter[]): string | undefined {
  const { results, operands, resultTypes, successors, regions } = op;
  if (!op.isUnderstood || !resultTypes || operands.some(({ type }) => !type)) return undefined;
  const isProperty = (name: string): boolean =>
    op.properties.has(name) ||
    /^(operand|result)SegmentSizes$/.test(name) ||
    declared.some((attribute) => attribute.name === name);
  const entries = [...op.properties, ...op.attributes].sort(([left], [right]) => (left < right ? -1 : 1));
  const [properties, others] = [true, false].map((wanted) => entries.filter(([name]) => isProperty(name) === wanted));
  const names = shortList(results, ({ name, count }) => (count > 1 ? `${name}:${count}` : name));
  return [
    `${names && `${names} = `}${quote(op.name)}(${shortList(operands, useText)})`,
    successors.length > 0 ? `[${shortList(successors, ({ name }) => name)}]` : "",
    properties.length > 0 ? ` <${shortDictionary(properties)}>` : "",
    regions.length > 0 ? ` (${shortList(regions, () => "{…}")})` : "",
    others.length > 0 ? ` ${shortDictionary(others)}` : "",
    ` : (${shortList(operands, ({ type }) => shortType(type!))}) -> `,
    resultTypes.length === 1 && resultTypes[0].kind !== "function"
      ? shortType(resultTypes[0])
      : `(${shortList(resultTypes, shortType)})`,
  ].join("");
}

export function describeOp(op: Op, site: PlacedSection): Description {
  const view = new SyntaxView(op, site.analysis);
  const signature = op.definition?.describe?.();
  const generic = genericForm(op, signature?.attributes ?? []);
  const url = op.definition && documentationUrl(op.definition);
  return {
    code: signature ? heading(op.name, signature) : op.name,
    details: [
      ...paragraph(url && [{ text: "Documentation", url }], sourceLine(op, site), costLine(op, site)),
      ...describePlacement(op, site),
      ...describeDistributions(view.attributes, view.resultTypes.length === 1 ? view.resultTypes[0] : undefined),
      ...describeShardedResults(view, site),
      ...describeHeld(view, site),
      ...(signature ? describeSignature(view, signature) : []),
      ...(generic ? [{ title: labelled("Generic form"), code: generic }] : []),
    ],
  };
}
