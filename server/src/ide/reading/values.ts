// A value: its type and size, where it is defined, and how often it is used.
import { declaredArguments, SyntaxView } from "../../analysis/syntax-view";
import { definedType } from "../../analysis/values";
import { attributeText } from "../../core/attributes";
import type { Type } from "../../core/types";
import { argumentAttributes, argumentDevice, scalarConstantOf } from "../../dialects/facts/annotations";
import type { Op, Region, ValueDefinition } from "../../syntax/tree";
import { amount } from "../constants/size";
import { faceOf, resultsOf, terminatorOf, typeOfValue } from "../dataflow/values";
import { functionName } from "../functions";
import { findReferences } from "../names";
import { declaredGroups, groupedValues } from "../op-signature";
import type { PlacedSection } from "../placed-section";
import { valueNamed } from "../shapes/passages";
import { describeHeld } from "./attributes";
import { describeDistributions, describePlacement, describeSharded } from "./distribution";
import { describeShape } from "./inferred";
import { code, labelled, paragraph, type Block, type Description, type Line } from "./markup";
import { shortType, withoutScales } from "./short-text";
import { describeQuantization, sizeLine } from "./types";

const MOST_RESULTS = 50;

/** `index` picks one of a group of results, and is -1 for them all. */
function typeLines(value: ValueDefinition, index: number, site: PlacedSection): string {
  const indexes = index < 0 ? Array.from({ length: Math.min(value.count, MOST_RESULTS) }, (_, each) => each) : [index];
  const lines = indexes.map((each) => {
    const type = definedType(value, each) ?? typeOfValue({ definition: value, index: each }, site);
    return `${value.name}${value.count > 1 ? `#${each}` : ""}${type ? ` : ${shortType(type)}` : ""}`;
  });
  return [...lines, ...(index < 0 && value.count > MOST_RESULTS ? ["…"] : [])].join("\n");
}

/** The op whose text is what the reader knows the value by: an island stands for its one op, if it hands that on. */
function producerOf(op: Op, position: number): Op {
  const [region] = op.regions;
  const inner = region?.form === "wrapped" ? region.items.first : faceOf(op);
  if (inner?.kind !== "op" || inner === op || position >= (inner.resultTypes?.length ?? 0)) return op;
  const [handed, own] = [terminatorOf(region)?.operands[position], resultsOf(inner).at(position)];
  const isHandedOn = handed?.name === own?.definition.name && Math.max(0, handed?.index ?? 0) === own?.index;
  return region.form === "wrapped" || isHandedOn ? inner : op;
}

function resultName(op: Op, position: number): string | undefined {
  const groups = groupedValues(op, "result", [...(op.resultTypes ?? []).keys()]);
  const group = groups && groups.length > 1 ? groups.findIndex((positions) => positions.includes(position)) : -1;
  return declaredGroups(op, "result")[group]?.name;
}

function argumentPosition(value: ValueDefinition): number {
  const { item, holder } = value;
  if (item.kind === "label") return item.arguments.indexOf(value);
  return "items" in holder && (item as Op).isUnderstood ? declaredArguments(holder as Region).indexOf(value) : -1;
}

/** The op whose region has the value as an argument of its first block. */
function entryOwner({ item }: ValueDefinition): Op | undefined {
  if (item.kind === "op") return item;
  return item.region.items.first === item ? item.region.owner : undefined;
}

function argumentOrigin(value: ValueDefinition): Line {
  const owner = entryOwner(value);
  const position = argumentPosition(value);
  const block = value.item.kind === "label" ? value.item.definition?.name : undefined;
  const holder = owner ? (owner.symbol ? functionName(owner) : owner.name) : (block ?? "^");
  return [position < 0 ? "as an argument of " : `as argument ${position} of `, code(holder)];
}

function resultOrigin(producer: Op, position: number | undefined): Line {
  const name = position === undefined ? undefined : resultName(producer, position);
  return name ? ["as the result ", code(name), " of ", code(producer.name)] : ["by ", code(producer.name)];
}

function useCount(value: ValueDefinition, index: number, site: PlacedSection): number {
  const uses = findReferences(site.document, site.spanOf(value.item, value).start, false);
  if (index < 0 || value.count === 1) return uses.length;
  const indexAt = (start: number): number => {
    const after = start + value.name.length;
    return Number(/^\s*#(\d+)/.exec(site.textOf({ start: after, end: after + 12 }))?.[1] ?? 0);
  };
  return uses.filter(({ start }) => indexAt(start) === index).length;
}

function describeArgument(value: ValueDefinition, type: Type | undefined, site: PlacedSection): Block[] {
  const [owner, position] = [entryOwner(value), argumentPosition(value)];
  const attributes = owner && position >= 0 && argumentAttributes(new SyntaxView(owner, site.analysis), position);
  if (!attributes) return [];
  const device = argumentDevice(attributes);
  return [...paragraph(device && labelled("Device", code(device))), ...describeDistributions(attributes, type)];
}

export function describeValue(value: ValueDefinition, index: number, site: PlacedSection): Description | undefined {
  if (index >= value.count) return undefined;
  const isOne = index >= 0 || value.count === 1;
  const type = isOne ? typeOfValue({ definition: value, index: Math.max(0, index) }, site) : undefined;
  const position = value.firstResult + Math.max(0, index);
  const producer =
    value.firstResult < 0 ? undefined : new SyntaxView(producerOf(value.item as Op, position), site.analysis);

  const origin = producer ? resultOrigin(producer.op, isOne ? position : undefined) : argumentOrigin(value);
  const uses = useCount(value, index, site);
  const held = producer ? describeHeld(producer, site) : [];
  const scalar = producer && scalarConstantOf(producer);
  const surroundings = producer
    ? [
        ...describePlacement(producer.op, site),
        ...(isOne ? describeDistributions(producer.attributes, type, position) : []),
      ]
    : describeArgument(value, type, site);
  return {
    code: typeLines(value, index, site),
    details: [
      ...paragraph(
        type?.written !== undefined && !type.hasAlias && labelled("Type", code(withoutScales(type.text))),
        ...(isOne ? describeShape(valueNamed(value, Math.max(0, index)), site) : []),
        scalar && labelled("Value", code("literal" in scalar ? scalar.literal : attributeText(scalar))),
        held.length === 0 && type && sizeLine(type),
        labelled("Defined", ...origin, ` on line ${site.lineOf(value.item, value.offset)}`),
        labelled("Used", uses === 0 ? "nowhere" : uses === 1 ? "once" : uses === 2 ? "twice" : amount(uses, "time")),
      ),
      ...held,
      ...(type ? describeQuantization(type) : []),
      ...surroundings,
      ...(isOne ? describeSharded(valueNamed(value, Math.max(0, index)), type, site) : []),
    ],
  };
}
