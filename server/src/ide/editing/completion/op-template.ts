// What follows an op's name in a new op: its operands, required attributes, regions and types.
import { dictionaryText } from "../../../core/attributes";
import type { OpDefinition } from "../../../core/op";
import type { OpPrinter } from "../../../core/op-syntax";
import { quote, quoteUnlessBare } from "../../../core/strings";
import { typeText, type Type } from "../../../core/types";
import type { ValueGroup } from "../../../core/value-groups";
import { sampleType } from "../../../dialects/catalog/samples";
import type { Noun } from "../../../dialects/catalog/signature";
import { opOutlines, type OpOutline } from "../../../dialects/facts/op-outlines";
import { predicateKeywords } from "../../../dialects/facts/spellings";
import type { Op } from "../../../syntax/tree";
import { declaredGroups } from "../../op-signature";
import { attributeChoices, enumKeywords, valueTemplate, withFields } from "./attribute-values";
import { commaSeparated, plainText, template, type Field, type Template } from "./template";

const ONE_TYPE = /^(?:SameOperandsAndResultType|ConstantLike)/;
const CONSTANT_TYPE = /^dense<.*> : (.*)$/;

export interface OpTemplate {
  readonly isGeneric: boolean;
  readonly rest: Template;
  readonly resultCount: number;
}

/** What the place of a new op settles. */
export interface Setting {
  /** The types that its variadic operands must have. */
  readonly variadicTypes?: readonly Type[];
  /** How many results the author has named. */
  readonly resultCount?: number;
}

type Parse = (text: string) => Op | undefined;

interface Sample {
  readonly name: string;
  readonly type: string;
}

let outlines: Readonly<Record<string, OpOutline>> | undefined;

/** An op that is known only by its syntax is newer than the catalog, and those are nearly all unary. */
function sampleGroupsOf(definition: OpDefinition, noun: Noun): readonly ValueGroup[] {
  return definition.operands || definition.unregistered ? declaredGroups({ definition }, noun) : [{ name: noun }];
}

/** One value for each group, but none for what may be left out or only orders ops. */
function samplesOf(definition: OpDefinition, noun: Noun, setting: Setting): Sample[][] {
  const groups = sampleGroupsOf(definition, noun);
  const variadic = groups.find(({ count }) => count === "many");
  return groups.map((group, index) => {
    const { name, count } = group;
    const type = typeText(group.impliedType ?? sampleType(definition, noun, index));
    if (count === "optional" || (count && type.endsWith(".control"))) return [];
    if (group === variadic && noun === "operand" && setting.variadicTypes)
      return setting.variadicTypes.map((each, at) => ({ name: `%result${at}`, type: typeText(each) }));
    const length =
      group === variadic && noun === "result" && setting.resultCount ? setting.resultCount - groups.length + 1 : 1;
    return Array.from({ length }, () => ({ name: `%${name}`, type }));
  });
}

function segmentEntry({ traits }: OpDefinition, noun: Noun, groups: readonly Sample[][]): Template[] {
  if (!traits?.includes(noun === "operand" ? "AttrSizedOperandSegments" : "AttrSizedResultSegments")) return [];
  return [[`${noun}SegmentSizes = array<i32: `, { text: groups.map(({ length }) => length).join(", ") }, ">"]];
}

function typeList(fields: readonly Field[]): Template {
  return ["(", ...commaSeparated(fields.map((field) => [field])), ")"];
}

function genericTemplate(definition: OpDefinition, setting: Setting): OpTemplate {
  const { attributes = [], traits = [], regionCount = 0, successorCount = 0, implicitTerminator } = definition;
  const [operandGroups, resultGroups] = [
    samplesOf(definition, "operand", setting),
    samplesOf(definition, "result", setting),
  ];
  const required = attributes.filter(({ optional }) => !optional);
  const isConstant = operandGroups.length === 0 && required.some((attribute) => attribute.name === "value");
  const constantType = isConstant
    ? required.map(({ example }) => CONSTANT_TYPE.exec(example ?? "")?.[1]).find(Boolean)
    : undefined;
  const isLinked = isConstant || traits.some((trait) => ONE_TYPE.test(trait));
  const fieldOf = (text: string): Field => ({ text, isLinked: isLinked && text.startsWith("tensor<") });

  const operands = operandGroups.flat();
  const results = resultGroups.flat().map(({ type }) => fieldOf(constantType ?? type));
  const entries = [
    ...required.map((attribute) => [
      `${quoteUnlessBare(attribute.name)} = `,
      ...valueTemplate(definition, attribute, fieldOf),
    ]),
    ...segmentEntry(definition, "operand", operandGroups),
    ...segmentEntry(definition, "result", resultGroups),
  ];
  const successors = Array.from({ length: successorCount }, (_, index) => [{ text: `^bb${index + 1}` }]);
  const body: Template = [
    "{\n\t",
    { text: implicitTerminator ? `${quote(implicitTerminator)}() : () -> ()` : "// body" },
    "\n}",
  ];
  const rest = [
    ...typeList(operands.map((operand) => ({ text: operand.name }))),
    ...(successorCount > 0 ? ["[", ...commaSeparated(successors), "]"] : []),
    ...(regionCount > 0 ? [" (", ...commaSeparated(Array<Template>(regionCount).fill(body)), ")"] : []),
    ...(entries.length > 0 ? [" {", ...commaSeparated(entries), "}"] : []),
    " : ",
    ...typeList(operands.map(({ type }) => fieldOf(type))),
    " -> ",
    ...(results.length === 1 ? results : typeList(results)),
  ];
  return { isGeneric: true, rest, resultCount: results.length };
}

function printerOf({ operands, resultTypes, attributes }: Op): OpPrinter {
  return {
    operands: operands.map(({ name, type }) => ({ name, type: type!, location: "" })),
    resultTypes: resultTypes!,
    attributes,
    successors: [],
    regionCount: 0,
    impliedOpName: () => undefined,
    entryArguments: () => undefined,
    attributesText(omitted = []) {
      const shown = [...attributes].filter(([name]) => !omitted.includes(name));
      return shown.length > 0 ? ` ${dictionaryText(shown)}` : "";
    },
    regionText: () => "{}",
    wrappedOpText: () => undefined,
  };
}

/** A printer expects an op that has passed verification, which a sample may not. */
function printed(sample: Op): string | undefined {
  try {
    return sample.definition!.syntax!.print(printerOf(sample));
  } catch {
    return undefined;
  }
}

/** The op's own printer turns the generic sample into custom syntax, and its parser confirms the result. */
function customTemplate(definition: OpDefinition, generic: OpTemplate, parse: Parse): OpTemplate | undefined {
  const { name, syntax, regionCount, successorCount, attributes = [] } = definition;
  const sample = syntax && !regionCount && !successorCount ? parse(quote(name) + plainText(generic.rest)) : undefined;
  const text = sample?.isUnderstood ? printed(sample) : undefined;
  const reread = text === undefined ? undefined : parse(name + text);
  if (text === undefined || !reread?.isUnderstood) return undefined;

  const lists = [
    predicateKeywords(name),
    ...attributes.flatMap((attribute) => [
      enumKeywords(definition, attribute),
      attributeChoices(definition, attribute),
    ]),
  ];
  const fieldOf = (text: string): Field => ({
    text,
    choices: lists.find((list) => list.length > 1 && list.includes(text)),
  });
  // Scalar types are fields only after the op's last colon: before it they belong to attributes.
  const typesStart = text.includes(" : ") ? text.lastIndexOf(" : ") : text.length;
  const types = withFields(text.slice(typesStart)).flatMap((part) =>
    typeof part === "string" ? template(part.replace(/\b(?:[if]\d+|index)\b/g, "«$&»")) : part,
  );
  const rest = [...withFields(text.slice(0, typesStart), fieldOf), ...types];
  return { isGeneric: false, rest, resultCount: reread.resultTypes?.length ?? generic.resultCount };
}

/** In the op's custom syntax if it has one and `isQuoted` is false. */
export function opTemplate(definition: OpDefinition, isQuoted: boolean, setting: Setting, parse: Parse): OpTemplate {
  outlines ??= opOutlines();
  const outline: OpOutline | undefined = outlines[definition.name];
  if (outline && (outline.isGeneric || !isQuoted))
    return {
      isGeneric: outline.isGeneric ?? false,
      rest: template(outline.text, true),
      resultCount: outline.resultCount,
    };
  const generic = genericTemplate(definition, setting);
  return (isQuoted ? undefined : customTemplate(definition, generic, parse)) ?? generic;
}
