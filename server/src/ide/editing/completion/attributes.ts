// The names of an op's attributes, and their values.
import { stringValue } from "../../../core/attributes";
import { quote, quoteUnlessBare, unquote } from "../../../core/strings";
import { isDeviceAttribute } from "../../../dialects/facts/devices";
import {
  customaryAttributes,
  DIALECT_ATTRIBUTES,
  enumCases,
  predicateKeywords,
  SLOT_ATTRIBUTES,
} from "../../../dialects/facts/spellings";
import * as T from "../../../syntax/tokens";
import type { Token } from "../../../syntax/tokens";
import type { Op } from "../../../syntax/tree";
import { faceOf } from "../../dataflow/values";
import { kindOfWord, withoutSigil } from "../../sigils";
import { closes, opens, type Bracket } from "../brackets";
import { isValue, tokensFromName, type Cursor } from "../cursor";
import { attributeChoices, elementChoices, enumKeywords, valueTemplate } from "./attribute-values";
import { completeAliases, completeSymbols } from "./names";
import { distinct, markedProposal, type Completions, type Proposal } from "./proposal";
import { template, type Template } from "./template";
import { completeTypes, nearbyItems } from "./types";

const BUILTIN_VALUES = [
  "true",
  "false",
  "dense<«0»> : «tensor<i32>»",
  "array<«i64»: «0»>",
  "dense_resource<«name»> : «tensor<f32>»",
  "affine_map<(«d0») -> («d0»)>",
  "unit",
];

/** What a function's own syntax writes outside its dictionary. */
const IN_HEADER = ["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"];

function keyOf({ tokenType, image }: Token): string {
  return tokenType === T.StringLiteral ? unquote(image) : image;
}

/** The op's own `{…}` or `<{…}>`, if the cursor is anywhere inside it. */
function ownDictionary({ brackets, op }: Cursor): Bracket | undefined {
  const dictionary = brackets[brackets[1]?.mark === "<" && brackets[1].after === ")" ? 2 : 1];
  return op && dictionary?.mark === "{" ? dictionary : undefined;
}

/** The name of the op's attribute that the cursor is in, as far as it is written. */
export function attributeKeyAt(cursor: Cursor): string | undefined {
  const dictionary = ownDictionary(cursor);
  const key = dictionary && cursor.before.at(dictionary.entryStart);
  return dictionary && (key ? keyOf(key) : cursor.document.buffer.slice(cursor.word.start, cursor.word.end));
}

/** From the tokens, since a broken op has lost its attributes. */
function writtenKeys({ before, after }: Cursor): Set<string> {
  const tokens = [...before, ...after];
  const keys = new Set<string>();
  const open: string[] = [];
  tokens.forEach((token, index) => {
    if (["{", "<{"].includes(open.join("")) && ["{", ","].includes(tokens[index - 1].image)) keys.add(keyOf(token));
    if (opens(token, tokens[index + 1])) open.push(token.image);
    else if (closes(token, tokens[index + 1])) open.pop();
  });
  return keys;
}

/** An attribute that can be added. */
interface Entry {
  readonly name: string;
  /** Absent for a unit attribute. */
  readonly value: Template | undefined;
  readonly detail: string;
}

function customaryEntry(marked: string): Entry {
  const [, name, value] = /^(\S+)(?: = (.*))?$/.exec(marked)!;
  return { name, value: value === undefined ? undefined : template(value), detail: "optional" };
}

/** Required ones first. */
function declaredEntries(op: Op): Entry[] {
  const constraints = op.definition?.describe?.()?.attributes;
  return (op.definition?.attributes ?? [])
    .filter(({ name }) => op.form === "generic" || !IN_HEADER.includes(name))
    .sort((left, right) => Number(left.optional ?? false) - Number(right.optional ?? false))
    .map((attribute) => {
      const { name, kind, optional } = attribute;
      const constraint = constraints?.find((each) => each.name === name)?.constraint;
      const detail = (optional ? "optional" : "required") + (constraint ? ` · ${constraint}` : "");
      return { name, value: kind === "unit" ? undefined : valueTemplate(op.definition, attribute), detail };
    });
}

function entriesAt(cursor: Cursor, op: Op): Entry[] {
  const marks = cursor.brackets.map(({ mark }) => mark).join("");
  if (marks === "({" && op.symbol && op.form !== "generic") return SLOT_ATTRIBUTES.map(customaryEntry);
  if (ownDictionary(cursor) !== cursor.brackets.at(-1)) return [];
  const derived = (op.definition?.otherAttributeNames ?? []).map((name) => ({
    name,
    value: template("«»"),
    detail: "not checked",
  }));
  // Only declared attributes can be properties.
  const undeclared = marks === "{" ? [...derived, ...customaryAttributes(op.name).map(customaryEntry)] : [];
  const written = writtenKeys(cursor);
  return [...declaredEntries(op), ...undeclared].filter(({ name }) => !written.has(name));
}

export function completeAttributeNames(cursor: Cursor, op: Op): Completions {
  const { following, typed, word } = cursor;
  const proposals = entriesAt(cursor, op).map(({ name, value, detail }): Proposal => ({
    label: name,
    kind: "attribute",
    detail,
    filterText: typed[0] === '"' ? `"${name}` : name,
    text: value && !/^\s*=/.test(following) ? [quoteUnlessBare(name), " = ", ...value] : [quoteUnlessBare(name)],
  }));
  return { span: word, proposals: distinct(proposals) };
}

function casesAt({ word, typed }: Cursor, cases: readonly string[]): Completions {
  const proposals = cases.map((label): Proposal => ({
    label,
    kind: "case",
    filterText: typed[0] === '"' ? label : label.replaceAll('"', ""),
  }));
  return { span: word, proposals };
}

/** Inside `#stablehlo<precision …>` or `#mhlo.rng_algorithm<…>`. */
export function completeEnumBody(cursor: Cursor): Completions | undefined {
  const { mark, after, index } = cursor.brackets.at(-1)!;
  if (mark !== "<" || kindOfWord(after) !== "attributeAlias") return undefined;
  const name = [withoutSigil(after), ...cursor.before.slice(index + 1, index + 3).map(({ image }) => image)].join(".");
  const cases = enumCases(name);
  return cases.length > 0 ? casesAt(cursor, cases) : undefined;
}

/** The cases that custom syntax writes as bare words, as in `stablehlo.compare LT, …`. */
export function enumKeywordsAt(cursor: Cursor, op: Op): readonly Proposal[] {
  const tokens = tokensFromName(cursor);
  if (op.form !== "custom" || cursor.brackets.length > 1) return [];
  const enums = (op.definition!.attributes ?? []).filter(
    (attribute) => enumKeywords(op.definition, attribute).length > 0,
  );
  const isFirst = tokens.length === 1;
  const isAfterOperands =
    tokens.at(-1)!.image === "," && tokens.filter(isValue).length >= op.definition!.operands!.length;
  // A required case comes first or after its keyword, and an optional one comes last.
  const fitting = enums.filter(({ optional }) =>
    optional ? isAfterOperands : isFirst || tokens.at(-1)!.image === "=",
  );
  const cases = [
    ...(isFirst ? predicateKeywords(op.name) : []),
    ...fitting.flatMap((each) => enumKeywords(op.definition, each)),
  ];
  return casesAt(cursor, cases).proposals;
}

/** As the ops around the cursor write them in the same attribute, nearest first. */
function nearbyDevices(cursor: Cursor, key: string): string[] {
  const devices = new Set<string>();
  for (const item of nearbyItems(cursor)) {
    const op = item.kind === "op" && item !== cursor.op ? faceOf(item) : undefined;
    const device = op && stringValue(op.properties.get(key) ?? op.attributes.get(key));
    if (device) devices.add(quote(device));
  }
  return [...devices];
}

/** What the op declares of the value at the cursor: all its cases, or else a sample. */
function declaredValues(cursor: Cursor): readonly Proposal[] {
  const { op, brackets } = cursor;
  const key = attributeKeyAt(cursor);
  const attribute = op?.definition?.attributes?.find(({ name }) => name === key);
  if (key && isDeviceAttribute(key)) return casesAt(cursor, nearbyDevices(cursor, key)).proposals;
  if (!op || !attribute) return [];
  const isWhole = ownDictionary(cursor) === brackets.at(-1);
  const symbols = isWhole && attribute.kind === "symbol" ? completeSymbols(cursor, op).proposals : [];
  if (symbols.length > 0) return symbols;
  const choices = isWhole ? attributeChoices(op.definition, attribute) : elementChoices(op.definition, attribute);
  if (choices.length > 0 || !isWhole || !attribute.example) return casesAt(cursor, choices).proposals;
  return [{ label: attribute.example, kind: "constant", text: valueTemplate(op.definition, attribute) }];
}

/** After `name =`, or in a list there. */
export function completeAttributeValue(cursor: Cursor): Completions {
  const { typed, word, following } = cursor;
  const aliases = completeAliases(cursor, "attributeAlias");
  // A value that has its `<…>` already can't take another.
  if (following[0] === "<") return { span: word, proposals: [] };
  const declared = declaredValues(cursor);
  const cases = declared.filter(({ kind }) => kind === "case");
  if (typed[0] === '"') return { span: word, proposals: cases.filter(({ label }) => label[0] === '"') };
  if (cases.length > 0) return { ...aliases, proposals: [...cases, ...aliases.proposals] };

  const isHashed = cursor.typedKind === "attributeAlias";
  const forms = [...(isHashed ? [] : BUILTIN_VALUES), ...DIALECT_ATTRIBUTES].map((marked) =>
    markedProposal(marked, "constant"),
  );
  const types = isHashed ? [] : (completeTypes(cursor)?.proposals ?? []);
  return { ...aliases, proposals: distinct([...declared, ...aliases.proposals, ...forms, ...types]) };
}
