// What the user typed as a new name, with or without its sigil.
import { quote, unquote } from "../../../core/strings";
import { shortened } from "../../../text/wording";
import { kindOfWord, withoutSigil, withSigil, type NameKind } from "../../sigils";

/** A rename can't be done, and the message says why. */
export class RenameRefusal extends Error {}

const NOUNS: Readonly<Record<NameKind, string>> = {
  value: "a value",
  block: "a block",
  attributeAlias: "an attribute alias",
  typeAlias: "a type alias",
  symbol: "a symbol",
  resource: "a resource",
};

const LOCAL_NAME = /^(?:\d+|[A-Za-z_$.-][\w$.-]*)$/;
// A `-` at the end would make an arrow of the `>` after it.
const ALIAS_NAME = /^[A-Za-z_$](?:[\w$-]*[\w$])?$/;
const STRING = /^"(?:[^"\\\r\n\v\f]|\\["\\nt]|\\[\da-fA-F]{2})*"$/;
const LONGEST_NAME = 10_000;
const ELIDED = "__elided__";

function faultOf(kind: NameKind, text: string): string | undefined {
  if (text === "" || text === '""') return "A name can't be empty.";
  if (text.length > LONGEST_NAME) return `The limit is ${LONGEST_NAME} characters.`;
  const other = kindOfWord(text);
  if (other) return `'${text[0]}' starts the name of ${NOUNS[other]}.`;
  if (kind === "value" || kind === "block") {
    const rule = "Use only digits, or else letters, digits and _ $ . - with no digit first.";
    return LOCAL_NAME.test(text) ? undefined : rule;
  }
  if (kind === "attributeAlias" || kind === "typeAlias") {
    if (text.includes(".")) return "A '.' marks what belongs to a dialect.";
    return ALIAS_NAME.test(text) ? undefined : "Use letters, digits, _ and $ with no digit first, and - between them.";
  }
  if (text[0] === '"' && !STRING.test(text)) return "It has no closing quote, or an escape that MLIR lacks.";
  const isElided = kind === "resource" && [ELIDED, `"${ELIDED}"`].includes(text);
  return isElided ? "MLIR writes that for data which it has left out." : undefined;
}

/** A name that is a string, typed with or without its quotes. `noun` is what it names. */
export function readNewString(noun: string, typed: string): string {
  const text = typed.trim();
  const fault = faultOf("symbol", text[0] === '"' || text === "" ? text : quote(text));
  if (fault) throw new RenameRefusal(`'${shortened(text)}' can't name ${noun}. ${fault}`);
  return text[0] === '"' ? unquote(text) : text;
}

/** The name as the tree holds it. */
export function readNewName(kind: NameKind, typed: string): string {
  const whole = typed.trim();
  const text = kindOfWord(whole) === kind ? withoutSigil(whole) : whole;
  const fault = faultOf(kind, text);
  if (fault) throw new RenameRefusal(`'${shortened(whole)}' can't name ${NOUNS[kind]}. ${fault}`);
  return withSigil(kind, text[0] === '"' ? unquote(text) : text);
}
