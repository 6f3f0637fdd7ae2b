// `#sdy.op_sharding_rule<([i, k], [k, j])->([i, j]) {i=8, j=4, k=2} reduction={k}>`: which dimensions of an op's values
// are sharded alike, because they have a factor in common.
import type { Finding, OpView } from "../../core/op";
import type { TokenReader } from "../../core/op-syntax";
import type { Type } from "../../core/types";
import { counted, shortened } from "../../text/wording";
import { fault, firstFinding, shown } from "../findings";
import { staticShapeOf } from "../shapes";
import { angled, Notation, oneOrMore, repeatedIn, type Reading } from "./notation";
import { isKnownShape } from "./sharding-checks";

/** The factors of each dimension of a value, by their numbers. */
type Mapping = readonly (readonly number[])[];

/** A factor can be of only one of the first three kinds. */
const KINDS = ["reduction", "need_replication", "permutation", "blocked_propagation"] as const;

type Rule = {
  readonly operands: readonly Mapping[];
  readonly results: readonly Mapping[];
  readonly sizes: readonly number[];
  /** The factors of each of `KINDS`. */
  readonly kinds: readonly (readonly number[])[];
  readonly isCustom: boolean;
};

const LETTERS = "ijklmnopqrstuvwxyz";
const FACTOR = /z_[1-9]\d*|[i-z]/g;

function factorName(factor: number): string {
  return LETTERS[factor] ?? `z_${factor - LETTERS.length + 1}`;
}

/** One word, such as `ij`. */
function readFactors(reader: TokenReader): number[] {
  const word = reader.readKeyword();
  const names = word.match(FACTOR) ?? [];
  if (names.join("") !== word)
    reader.failOnPrevious(`Factors are named i to z, and then z_1, z_2 and so on, but this is '${shortened(word)}'.`);
  return names.map((name) => LETTERS.indexOf(name[0]) + Number(name.slice(2)));
}

const MAPPING = new Notation(
  "tensor_mapping",
  ({ reader }): Mapping => reader.bracketed("[", "]", () => (reader.atKeyword() ? readFactors(reader) : [])),
  (mapping) => `[${mapping.map((factors) => factors.map(factorName).join("")).join(", ")}]`,
);

function optionalSet<Item>(reader: TokenReader, readItem: () => Item): Item[] {
  return reader.at("{") ? reader.bracketed("{", "}", readItem) : [];
}

function readSizes(reader: TokenReader): number[] {
  let count = 0;
  return optionalSet(reader, () => {
    const expected = factorName(count++);
    if (!reader.accept(expected)) reader.failExpecting(`the next factor in order, '${expected}'`);
    reader.expect("=");
    return reader.readInteger();
  });
}

function readRule(reading: Reading): Rule {
  const { reader } = reading;
  const readMappings = (): Mapping[] => oneOrMore(reader, "(", ")", () => MAPPING.readNested(reading, []));
  return angled(reader, () => {
    const operands = readMappings();
    reader.expect("->");
    const [results, sizes] = [readMappings(), readSizes(reader)];
    const kinds = KINDS.map((kind) => {
      if (!reader.accept(kind)) return [];
      reader.expect("=");
      return optionalSet(reader, () => readFactors(reader)[0]);
    });
    const isCustom = reader.accept(",");
    if (isCustom) reader.expect("custom");
    return { operands, results, sizes, kinds, isCustom };
  });
}

function ruleText({ operands, results, sizes, kinds, isCustom }: Rule): string {
  const mappings = [operands, results].map((side) => `(${side.map(MAPPING.bodyText).join(", ")})`).join("->");
  const set = (label: string, items: string[]): string => (items.length > 0 ? ` ${label}{${items.join(", ")}}` : "");
  const sized = sizes.map((size, factor) => `${factorName(factor)}=${size}`);
  const marked = kinds.map((factors, kind) => set(`${KINDS[kind]}=`, factors.map(factorName)));
  return `<${mappings}${set("", sized)}${marked.join("")}${isCustom ? ", custom" : ""}>`;
}

export const FACTOR_RULE = new Notation("op_sharding_rule", readRule, ruleText);

export const FACTOR_NOTATIONS = [MAPPING, FACTOR_RULE];

function ruleFault(op: OpView, what: string): Finding {
  return fault("invalid-attribute", `The sharding rule of ${op.name} ${what}.`);
}

function mappingFault(mapping: Mapping, type: Type, value: string, sizes: readonly number[]): string | undefined {
  const shape = staticShapeOf(type);
  if (!shape) return isKnownShape(type) ? `needs a static shape, but ${value} is ${shown(type)}` : undefined;
  if (shape.length !== mapping.length)
    return `gives ${value} ${counted(mapping.length, "dimension")}, but it is ${shown(type)}`;
  if (mapping.some((factors) => factors.length === 0)) return `gives a dimension of ${value} no factor`;
  const unsized = mapping.flat().find((factor) => factor >= sizes.length);
  if (unsized !== undefined) return `gives no size for the factor ${factorName(unsized)}`;
  const twice = repeatedIn(mapping.flat());
  if (twice !== undefined) return `uses the factor ${factorName(twice)} twice in ${value}`;
  const unit = mapping.flatMap((factors) => (factors.length > 1 ? factors : [])).find((factor) => sizes[factor] === 1);
  return unit === undefined ? undefined : `joins ${factorName(unit)}, of size 1, with other factors in ${value}`;
}

function verifyMappings(op: OpView, rule: Rule, noun: "operand" | "result"): Finding | undefined {
  const [mappings, types] = [rule[`${noun}s`], op[`${noun}Types`]];
  if (mappings.length !== types.length)
    return ruleFault(op, `is for ${counted(mappings.length, noun)}, but the op has ${types.length}`);
  return firstFinding(mappings, (mapping, index) => {
    const what = mappingFault(mapping, types[index], `${noun} #${index}`, rule.sizes);
    return what === undefined ? undefined : ruleFault(op, what);
  });
}

function factorsFault({ operands, results, sizes, kinds }: Rule): string | undefined {
  const [inOperands, inResults] = [operands, results].map((side) => new Set(side.flat(2)));
  const unused = sizes.findIndex((_, factor) => !inOperands.has(factor) && !inResults.has(factor));
  if (unused >= 0) return `uses the factor ${factorName(unused)} in no operand or result`;
  const unsized = kinds.flat().find((factor) => factor >= sizes.length);
  if (unsized !== undefined) return `gives no size for the factor ${factorName(unsized)}`;
  const unordered = kinds.findIndex((factors) => factors.some((factor, at) => factor <= factors[at - 1]));
  if (unordered >= 0) return `must list its ${KINDS[unordered]} factors in order, each once`;
  const twice = repeatedIn(kinds.slice(0, -1).flat());
  if (twice !== undefined) return `can have ${factorName(twice)} in only one of ${KINDS.slice(0, -1).join(", ")}`;
  const kept = kinds[0].find((factor) => inResults.has(factor));
  return kept === undefined ? undefined : `reduces the factor ${factorName(kept)}, so no result can have it`;
}

export function verifyFactorRule(op: OpView, rule: Rule): Finding | undefined {
  const what = factorsFault(rule);
  const inFactors = what === undefined ? undefined : ruleFault(op, what);
  return verifyMappings(op, rule, "operand") ?? verifyMappings(op, rule, "result") ?? inFactors;
}
