// Says why an op fails a predicate over several of its operands, results and attributes.
import { attributeText, type Attribute } from "../../core/attributes";
import type { Finding } from "../../core/op";
import { shortened } from "../../text/wording";
import { shown } from "../findings";
import { describeClasses, listed } from "./describe";
import { inputsOf, isApplication, partsOf, type Application, type Term } from "./entries";
import { evaluate, holds, isType, type Scope, type Value } from "./evaluate";
import type { Signature } from "./signature";

const MOST_MENTIONS = 5;
const VALUE = /^(operand|result)(At|s)?$/;

const RELATIONS: Readonly<Record<string, string>> = {
  "==": "to be",
  "<": "to be less than",
  "<=": "to be at most",
  ">": "to be more than",
  ">=": "to be at least",
  castCompatible: "to be compatible with",
  broadcastCompatible: "to broadcast with, and have the element type of,",
};

const MEASURES: Readonly<Record<string, string>> = {
  element: "the element type of",
  rank: "the rank of",
  shape: "the shape of",
  elementCount: "the number of elements in",
  length: "the length of",
  typeOf: "the type of",
  storage: "the storage type of",
  inputs: "the inputs of",
  outputs: "the results of",
  booleansLike: "i1 in the shape of",
};

const SHAPE_MEASURES = ["rank", "shape", "size", "elementCount", "length"];

/** Absent unless the term stands for an operand, a result or an attribute. */
function nameOf([operator, key]: Application, { operands, results }: Signature): string | undefined {
  if (operator === "attribute") return `'${key}'`;
  const [, noun, suffix] = VALUE.exec(operator) ?? [];
  if (!noun) return undefined;
  const side = noun === "operand" ? operands : results;
  if (suffix === "s") return `the ${noun}s '${side.declared[key as number].name}'`;
  return side.nameAt(suffix ? (key as number) : side.startOf(key as number));
}

function phrase(term: Term, signature: Signature): string {
  if (!isApplication(term)) return String(term);
  const [operator, first, second] = term;
  const inner = (part: Term): string => phrase(part, signature);
  if (operator === "type") return String(first);
  if (operator === "if") return inner(second);
  if (operator === "size") return `dimension ${second} of ${inner(first)}`;
  if (operator === "repeated")
    return `one ${inner(second).replace("the element type of", "scalar for each element of")}`;
  return nameOf(term, signature) ?? `${MEASURES[operator]} ${inner(first)}`;
}

/** A test that only keeps the C++ after it from failing. */
function isPrecaution(term: Term): boolean {
  if (!isApplication(term)) return false;
  const [operator, subject, name] = term;
  if (operator === "is") return name === "shaped";
  if (operator === ">" && isApplication(subject, "rank")) return true;
  return isApplication(subject, "operandCount") || isApplication(subject, "resultCount");
}

/** An alternative that lets off a value which is absent, or whose shape is unknown. */
function isExemption(term: Term): boolean {
  if (isApplication(term, "not")) return isApplication(term[1], "is") && term[1][2] === "static";
  return (
    isApplication(term, "is") &&
    inputsOf(term)
      .slice(1)
      .every((name) => name === "none" || name === "unrankedTensor")
  );
}

function relation([operator, first, second]: Application): string {
  if (operator !== "==" || !isApplication(second) || second[0] === "type") return RELATIONS[operator];
  const areValues = [first, second].every((side) => isApplication(side) && VALUE.test(side[0]));
  return areValues ? "to have the type of" : "to match";
}

function claim(term: Term, signature: Signature, isNegated: boolean = false): string {
  const [operator, first, second] = term as Application;
  if (operator === "not") return claim(first, signature, !isNegated);
  if (operator === "and" || operator === "or") {
    const parts = partsOf(term, operator).filter((part) => !isPrecaution(part) && !isApplication(part, "unknown"));
    const joint = (operator === "and") === isNegated ? ", or " : " and ";
    return parts.map((part) => claim(part, signature, isNegated)).join(joint);
  }
  const requirement =
    operator === "is"
      ? `to be ${describeClasses((term as Application).slice(2).map(String))}`
      : `${relation(term as Application)} ${phrase(second, signature)}`;
  return `${phrase(first, signature)} ${isNegated ? "not " : ""}${requirement}`;
}

function comparesElements(term: Term): boolean {
  return isApplication(term, "==") && isApplication(term[1], "element");
}

/** The least part of a false term that is worth telling. */
function culprit(term: Term, scope: Scope): Term {
  if (isApplication(term, "and")) {
    return culprit(
      inputsOf(term).find((part) => holds(part, scope) === false)!,
      scope,
    );
  }
  const alternatives = partsOf(term, "or").filter((part) => !isExemption(part));
  if (!isApplication(term, "or") || alternatives.length === 0) return term;
  const first = culprit(alternatives[0], scope);
  // What follows a comparison of elements are its exceptions for quantized types.
  if (alternatives.length === 1 || comparesElements(first)) return first;
  const begun = alternatives.flatMap((alternative) => restAfterKind(alternative, scope));
  return begun.length === 1 ? culprit(begun[0], scope) : ["or", ...(begun.length > 0 ? begun : alternatives)];
}

/** What an alternative for one kind of type goes on to require, if the type is of that kind. */
function restAfterKind(alternative: Term, scope: Scope): Term[] {
  const [kind, ...rest] = partsOf(alternative, "and");
  const isKindTest = partsOf(kind, "or").some((part) => isApplication(part, "is"));
  return isKindTest && holds(kind, scope) ? [["and", ...rest]] : [];
}

function subterms(term: Term): Application[] {
  return isApplication(term) ? [term, ...inputsOf(term).flatMap(subterms)] : [];
}

function valueText(value: Value): string {
  if (Array.isArray(value)) return shortened(`(${value.map(valueText).join(", ")})`);
  return value === undefined ? "absent" : isType(value) ? shown(value) : shortened(attributeText(value as Attribute));
}

/** `predicate` must be false. */
export function explainPredicate(predicate: Term, signature: Signature): Finding {
  const scope = { signature };
  const failed = culprit(predicate, scope);
  const parts = subterms(failed);
  const mentions = parts.flatMap((part) => {
    const name = nameOf(part, signature);
    return name
      ? [`${name} ${name.startsWith("the") && name.endsWith("'") ? "are" : "is"} ${valueText(evaluate(part, scope))}`]
      : [];
  });
  const found = mentions.length > 0 ? `, but ${listed([...new Set(mentions)].slice(0, MOST_MENTIONS), "and")}` : "";
  return {
    code: parts.some(([operator]) => SHAPE_MEASURES.includes(operator)) ? "shape-mismatch" : "invalid-type",
    message: `${signature.op.name} needs ${claim(failed, signature) || "more operands or results"}${found}.`,
  };
}
