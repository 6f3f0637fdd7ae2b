// Types: the one that belongs at the cursor, those that are used nearby, and then all that can be written.
import { signatureText, typeText, type Type } from "../../../core/types";
import { DIALECT_ELEMENT_TYPES, OTHER_DIALECT_TYPES } from "../../../dialects/facts/spellings";
import * as T from "../../../syntax/tokens";
import type { Item } from "../../../syntax/tree";
import { kindOfWord } from "../../sigils";
import { endsLine, type Cursor } from "../cursor";
import { functionTypeOfOp, typeOfUse } from "../operand-slot";
import { inferredResults } from "./inferred-results";
import { completeAliases } from "./names";
import { distinct, markedProposal, MOST_NAMES, type Completions, type Proposal } from "./proposal";

/** On each side of the cursor, in each region around it. */
const NEARBY_ITEMS = 300;
const LONGEST_TYPE = 2000;

const COMMON_SCALARS = "f32 i32 i64 i1 f16 bf16 f64 i8 i16 i4 ui8 ui16 ui32 ui64 ui4 index complex<«f32»>";
const CONTAINERS = [
  "tensor<«?»x«f32»>",
  "tensor<*x«f32»>",
  "tensor<«f32»>",
  "tuple<«f32»>",
  "memref<«?»x«f32»>",
  "vector<«4»x«f32»>",
];
const SHAPED = ["tensor", "memref", "vector"];
const TYPED_DIMENSIONS = /^x?(?:\d+x)*/;

export function* nearbyItems({ step }: Cursor): Generator<Item> {
  for (let item = step.item; item; item = item.region.owner) {
    const { items } = item.region;
    let [earlier, later]: (Item | undefined)[] = [item, items.after(item)];
    for (let count = 0; count < NEARBY_ITEMS && (earlier || later); count++) {
      if (earlier) yield earlier;
      if (later) yield later;
      [earlier, later] = [earlier && items.before(earlier), later && items.after(later)];
    }
  }
}

/** Nearest first. */
function nearbyTypes(cursor: Cursor): Type[] {
  const types = new Map<string, Type>();
  for (const item of nearbyItems(cursor)) {
    if (item.kind !== "op" && item.kind !== "label") continue;
    const results = item.kind === "op" ? (functionTypeOfOp(cursor, item)?.results ?? item.resultTypes ?? []) : [];
    for (const type of [...results, ...item.arguments.map((argument) => argument.type)]) {
      if (type && type.text.length <= LONGEST_TYPE) types.set(typeText(type), type);
    }
    if (types.size >= MOST_NAMES) break;
  }
  return [...types.values()].slice(0, MOST_NAMES);
}

/** In the op's own signature, what its operands' definitions say. */
function fromOperands(cursor: Cursor): Proposal[] {
  const { op, brackets, before } = cursor;
  if (!op || op.symbol) return [];
  const uses = op.operands.toSorted((left, right) => left.offset - right.offset);
  const textAt = (index: number): string | undefined => {
    const type = typeOfUse(cursor, op, uses[index]);
    return type && typeText(type);
  };
  const { mark, after, commas } = brackets.at(-1)!;
  if (brackets.length === 1 && op.form === "generic" && before.at(-1)!.image === ":") {
    const inputs = uses.map((_, index) => textAt(index));
    if (!endsLine(cursor) || !inputs.every((input) => input !== undefined)) return [];
    const inferred = op.results.length > 0 ? inferredResults(cursor, op, `(${inputs.join(", ")}) -> `) : undefined;
    const results =
      inferred ??
      op.results.flatMap(({ count }) =>
        Array<string>(Math.min(count, MOST_NAMES)).fill(`«${inputs[0] ?? "tensor<f32>"}»`),
      );
    return [{ ...markedProposal(signatureText(inputs, results), "type"), detail: "from the operands" }];
  }
  const inferred = brackets.length === 1 && before.at(-1)!.image === "->" ? inferredResults(cursor, op) : undefined;
  if (inferred) {
    const text = inferred.length === 1 ? inferred[0] : `(${inferred.join(", ")})`;
    return [{ ...markedProposal(text, "type"), detail: "inferred" }];
  }
  const isInInputs = brackets.length === 2 && mark === "(" && after === ":";
  if (!isInInputs && (brackets.length > 1 || before.at(-1)!.image === ",")) return [];
  const index = isInInputs ? commas : 0;
  const label = textAt(index);
  return label ? [{ label, kind: "type", detail: `the type of ${uses[index].name}` }] : [];
}

function builtinScalars(): string[] {
  const floats = [...T.KEYWORDS].filter(([, type]) => type === T.KeywordTypeName).map(([word]) => word);
  return [...COMMON_SCALARS.split(" "), ...floats];
}

/** Inside `tensor<…>`, only the part of the word after its dimensions is replaced. */
function startOfElement({ word, typed, typedKind, before }: Cursor): number | undefined {
  const [dimensions] = TYPED_DIMENSIONS.exec(typed)!;
  const previous = before.at(-1)!;
  const isAtElement =
    dimensions !== "" || previous.image === "<" || (typedKind === "typeAlias" && previous.image.endsWith("x"));
  return isAtElement && !/^\d/.test(typed.slice(dimensions.length)) ? word.start + dimensions.length : undefined;
}

export function isInShapedType({ brackets }: Cursor): boolean {
  const { mark, after, commas } = brackets.at(-1)!;
  return mark === "<" && commas === 0 && SHAPED.includes(after);
}

export function completeTypes(cursor: Cursor): Completions | undefined {
  const { word, typed, typedKind, following, brackets } = cursor;
  const wantsElement = isInShapedType(cursor) || ["complex", "array"].includes(brackets.at(-1)!.after);
  const start = isInShapedType(cursor) ? startOfElement(cursor) : word.start;
  if (start === undefined) return undefined;

  // The word that is being typed may pass for a type.
  const unfinished = cursor.document.buffer.slice(start, word.end);
  const used = nearbyTypes(cursor)
    .map((type) => (wantsElement && "element" in type ? type.element : type))
    .filter(({ text }) => text !== unfinished);
  const written = wantsElement
    ? [...builtinScalars(), ...DIALECT_ELEMENT_TYPES]
    : [...CONTAINERS, ...builtinScalars(), ...DIALECT_ELEMENT_TYPES, ...OTHER_DIALECT_TYPES];
  const aliases = completeAliases({ ...cursor, typed: typed.slice(start - word.start) }, "typeAlias");
  const all: Proposal[] = [
    ...(wantsElement ? [] : fromOperands(cursor)),
    ...used.map((type): Proposal => ({ label: typeText(type), kind: "type" })),
    ...aliases.proposals,
    ...written.map((marked) => markedProposal(marked, "type")),
  ];
  // A type that has its `<…>` already gets only another name.
  const named = following[0] === "<" ? all.map(({ label, kind }) => ({ label: label.split("<", 1)[0], kind })) : all;
  const proposals = distinct(
    typedKind === "typeAlias" ? named.filter(({ label }) => kindOfWord(label) === "typeAlias") : named,
  );
  return { span: { start, end: word.end }, proposals, isIncomplete: aliases.isIncomplete };
}
