// Values for an operand, ranked by type and then by distance.
import { definedType } from "../../../analysis/values";
import { typeText, type Type } from "../../../core/types";
import { typeTest } from "../../../dialects/catalog/samples";
import { elementOf } from "../../../dialects/shapes";
import type { Op, ValueDefinition } from "../../../syntax/tree";
import { shortened } from "../../../text/wording";
import { typeOfValue } from "../../dataflow/values";
import { PlacedSection } from "../../placed-section";
import { kindOfWord, withoutSigil, withSigil } from "../../sigils";
import type { Cursor } from "../cursor";
import { expectedType, operandSlot } from "../operand-slot";
import { matcher, MOST_NAMES, type Completions, type Proposal } from "./proposal";
import { searchVisibleValues } from "./visible-values";

const [EXPECTED, SAME_ELEMENT, ALLOWED, UNKNOWN, UNFIT] = [0, 1, 2, 3, 4];
/** Each costs reading an op's text again, so only the nearest values of unknown syntax get a type. */
const MOST_GUESSES = 500;

interface Ranking {
  /** The best rank that a type can have here. */
  readonly best: number;
  of(type: Type | undefined): number;
}

function typeRanking(cursor: Cursor, op: Op): Ranking {
  const { aliases } = cursor.analysis;
  const slot = operandSlot(cursor, op);
  const expected = expectedType(cursor, slot);
  const wanted = expected && aliases.type(expected);
  const allows = typeTest(op.definition, "operand", slot.group);
  const ranks = new Map<Type | undefined, number>([[undefined, wanted || allows ? UNKNOWN : ALLOWED]]);
  const rankOf = (type: Type): number => {
    if (type.text === wanted?.text) return EXPECTED;
    if (allows?.(type) === false) return UNFIT;
    if (wanted?.kind === type.kind && elementOf(wanted).text === elementOf(type).text) return SAME_ELEMENT;
    return allows || !wanted ? ALLOWED : UNFIT;
  };
  return {
    best: wanted ? EXPECTED : ALLOWED,
    of(type) {
      let rank = ranks.get(type);
      if (rank === undefined) ranks.set(type, (rank = rankOf(aliases.type(type!))));
      return rank;
    },
  };
}

function nameTest(stem: string): (name: string) => boolean {
  const text = kindOfWord(stem) === "value" ? withoutSigil(stem) : stem;
  const prefix = withSigil("value", text);
  // One number is nothing like another that has the same digits somewhere.
  if (/^\d*$/.test(text)) return (name) => name.startsWith(prefix);
  const matches = matcher(prefix);
  return /\d/.test(text) ? (name) => name.includes(text) : (name) => name.startsWith(prefix) || matches(name);
}

function proposalOf(label: string, { item, firstResult }: ValueDefinition, type: Type | undefined): Proposal {
  const source = firstResult < 0 ? "argument" : shortened((item as Op).name);
  return { label, kind: "value", detail: type ? `${shortened(typeText(type))} · ${source}` : source };
}

/** The name that is typed in full, then those of the right type, and then the nearest. */
export function completeValues(cursor: Cursor, op: Op): Completions {
  const { analysis, typed, word } = cursor;
  const [stem, number] = typed.split("#");
  const matches = number === undefined ? nameTest(stem) : (name: string): boolean => name === stem;
  const mayHaveExact = analysis.names.scopeOf(op.region).values.definitionsOf(stem)?.definitions.length;
  const ranking = typeRanking(cursor, op);
  const ranked: Proposal[][] = [[], [], [], [], []];
  const exact: Proposal[] = [];
  const seen = new Set<string>();

  const section = PlacedSection.at(cursor.document, word.start)!;
  let guesses = 0;
  const guessedType = (definition: ValueDefinition, index: number): Type | undefined =>
    guesses++ < MOST_GUESSES ? typeOfValue({ definition, index }, section) : undefined;
  const listFor = (name: string, type: Type | undefined): Proposal[] =>
    name === stem ? exact : ranked[ranking.of(type)];
  const wants = (name: string, type: Type | undefined): boolean =>
    matches(name) && listFor(name, type).length <= MOST_NAMES;
  const visit = (definition: ValueDefinition): boolean => {
    const { name, count } = definition;
    if (!matches(name)) return false;
    for (let index = 0; index < count && exact.length <= MOST_NAMES; index++) {
      const type = definedType(definition, index) ?? guessedType(definition, index);
      const list = listFor(name, type);
      if (list.length > MOST_NAMES || (number && !String(index).startsWith(number))) continue;
      const label = count > 1 ? `${name}#${index}` : name;
      if (!seen.has(label)) list.push(proposalOf(label, definition, type));
      seen.add(label);
    }
    return ranked[ranking.best].length > MOST_NAMES && (exact.length > 0 || !mayHaveExact);
  };
  searchVisibleValues(op, analysis, { wants, visit });
  const all = [...exact, ...ranked.flat()];
  return { span: word, proposals: all.slice(0, MOST_NAMES), isIncomplete: all.length > MOST_NAMES };
}
