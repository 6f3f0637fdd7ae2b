// What stands between a dialect attribute's angle brackets: `name = value, …`, or the case of an enum.
import type { Fields, FieldValue } from "../core/fields";
import type { TokenReader } from "../core/op-syntax";
import { DYNAMIC } from "../core/types";
import { didYouMean, nearMiss, shortened } from "../text/wording";

export interface Field {
  /** Reads what follows the field's name. */
  read(reader: TokenReader): FieldValue | Fields;
  /** Its value when it is left out. */
  readonly absent?: FieldValue;
  readonly isRequired?: boolean;
}

export interface Struct {
  readonly fields: Readonly<Record<string, Field>>;
  /** Its fields are all that there can be. Other structs may grow, so only a near miss of a field is an error. */
  readonly isComplete?: boolean;
  /** What is wrong with the values, if anything. */
  fault?(fields: Fields): string | undefined;
}

/** As text, since a double can't hold every 64-bit integer. Where MLIR takes an integer, it takes a truth value too. */
export function readIntegerLiteral(reader: TokenReader): string {
  if (reader.accept("true")) return "1";
  if (reader.accept("false")) return "0";
  if (!reader.atInteger()) reader.failExpecting("an integer");
  const sign = reader.accept("-") ? "-" : "";
  const literal = sign + reader.capture(() => reader.readInteger());
  const fits = Math.abs(Number(literal.slice(sign.length))) <= 2 ** 64 && !literal.startsWith("--");
  return fits ? literal : reader.failOnPrevious(`${shortened(literal)} is no 64-bit integer.`);
}

export function readSize(reader: TokenReader): number {
  return reader.accept("?") ? DYNAMIC : reader.readInteger();
}

export function readSizes(reader: TokenReader): number[] {
  return reader.bracketed("[", "]", () => readSize(reader));
}

export interface Enumeration {
  readonly cases: readonly string[];
  /** Its cases are all that there can be. Other enums may grow, so only a near miss of a case is an error. */
  readonly isComplete?: boolean;
}

/** `choices` puts the cases into words. */
export function readCase(
  reader: TokenReader,
  name: string,
  { cases, isComplete }: Enumeration,
  choices: string,
): string {
  if (!reader.atKeyword() && !reader.atString()) reader.failExpecting(choices);
  // Later versions of MLIR let a case be quoted.
  const written = reader.readToken().replace(/^"|"$/g, "");
  if (cases.includes(written)) return written;
  const meant = nearMiss(written, cases);
  if (meant === undefined && !isComplete) return written;
  return reader.failOnPrevious(`A ${name} is ${choices}, not '${shortened(written)}'.${didYouMean(meant)}`);
}

export function assigned(readValue: Field["read"], absent?: FieldValue): Field {
  return {
    absent,
    read(reader) {
      reader.expect("=");
      return readValue(reader);
    },
  };
}

export function required(field: Field): Field {
  return { ...field, isRequired: true };
}

export const LIST = assigned(readSizes, []);
export const INTEGER = assigned((reader) => reader.readInteger(), 0);

export function lists(...names: string[]): Record<string, Field> {
  return Object.fromEntries(names.map((name) => [name, LIST]));
}

function skipUnknownField(reader: TokenReader, owner: string, name: string, struct: Struct): void {
  const names = Object.keys(struct.fields);
  const meant = nearMiss(name, names);
  if (meant !== undefined || struct.isComplete) {
    const advice = didYouMean(meant) || ` Its fields are ${names.join(", ")}.`;
    reader.failOnPrevious(`${owner} has no field '${shortened(name)}'.${advice}`);
  }
  if (!reader.accept("=")) return;
  if (reader.at("<")) reader.readAngledText();
  else if (reader.atKeyword()) reader.readToken();
  else reader.readAttribute();
}

/** Reads up to the closing `>`, and leaves it. The fields of a nested struct join those of the outer one. */
export function readFields(reader: TokenReader, owner: string, struct: Struct): Fields {
  const fields: Record<string, FieldValue | undefined> = {};
  const seen = new Set<string>();
  while (!reader.at(">")) {
    if (!reader.atKeyword()) reader.failExpecting(`a field of ${owner}`);
    const name = reader.readKeyword();
    if (seen.has(name)) reader.failOnPrevious(`The field '${shortened(name)}' of ${owner} is given twice.`);
    seen.add(name);
    if (Object.hasOwn(struct.fields, name)) {
      const value = struct.fields[name].read(reader);
      Object.assign(fields, typeof value === "object" && !Array.isArray(value) ? value : { [name]: value });
    } else {
      skipUnknownField(reader, owner, name, struct);
    }
    if (!reader.accept(",") && !reader.at(">")) reader.failExpecting("',' or '>'");
  }
  for (const [name, { absent, isRequired }] of Object.entries(struct.fields)) {
    if (seen.has(name)) continue;
    if (isRequired) reader.failOnPrevious(`${owner} needs the field '${name}'.`);
    if (absent !== undefined) fields[name] = absent;
  }
  const fault = struct.fault?.(fields);
  return fault === undefined ? fields : reader.failOnPrevious(fault);
}

export function readStruct(reader: TokenReader, owner: string, struct: Struct): Fields {
  reader.expect("<");
  const fields = readFields(reader, owner, struct);
  reader.expect(">");
  return fields;
}
