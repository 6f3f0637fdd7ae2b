// The lines of an imported text, with its data still in the file.
import { quote, quoteUnlessBare } from "../../../core/strings";
import { BadModel } from "../../../tflite/bytes";
import type { Operation } from "./operation";
import type { Piece } from "./stored";

const MOST_MEGABYTES = 200;
const MOST_PIECES = 1_000_000;

export interface Value {
  readonly name: string;
  readonly type: string;
}

export function namesOf(values: readonly Value[]): string {
  return values.map(({ name }) => name).join(", ");
}

export function typesOf(values: readonly Value[]): string {
  return values.map(({ type }) => type).join(", ");
}

export function signatureOf(operands: readonly Value[], results: readonly Value[]): string {
  return `(${typesOf(operands)}) -> ${results.length === 1 ? typesOf(results) : `(${typesOf(results)})`}`;
}

export function resultsNamed(name: string, types: readonly string[]): Value[] {
  return types.map((type, index) => ({ name: types.length === 1 ? name : `${name}#${index}`, type }));
}

/** What stands before the name of an op that has these results. */
export function binding(results: readonly Value[]): string {
  if (results.length === 0) return "";
  return `${results[0].name.replace("#0", `:${results.length}`)} = `;
}

/** In the order of their names. Empty if there is none. */
export function dictionary(attributes: Operation["attributes"], open: string, close: string): Piece[] {
  const names = Object.keys(attributes).filter((name) => attributes[name] !== undefined);
  const entries = names.sort().flatMap((name, index) => {
    const value = attributes[name] === "unit" ? [] : [" = ", attributes[name]!].flat();
    return [(index > 0 ? ", " : "") + quoteUnlessBare(name), ...value];
  });
  return names.length > 0 ? [open, ...entries, close] : [];
}

export class Lines {
  readonly pieces: Piece[] = [];
  private characters = 0;

  constructor(private readonly printsLocations: boolean) {}

  add(depth: number, ...pieces: (Piece | readonly Piece[])[]): void {
    let text = "  ".repeat(depth);
    for (const piece of pieces.flat()) {
      if (typeof piece === "string") {
        text += piece;
      } else {
        this.keep(text);
        this.pieces.push(piece);
        text = "";
      }
    }
    this.keep(`${text}\n`);
  }

  /** Empty unless locations are asked for. */
  location(names: readonly string[]): string {
    const quoted = this.printsLocations ? names.filter(Boolean).map(quote) : [];
    if (quoted.length === 0) return "";
    return ` loc(${quoted.length === 1 ? quoted[0] : `fused[${quoted.join(", ")}]`})`;
  }

  /** For a text that is about to be made, of at least this length. */
  requireRoom(characters: number): void {
    if (this.characters + characters <= MOST_MEGABYTES * 1e6 && this.pieces.length < MOST_PIECES) return;
    throw new BadModel(
      `Apart from its weights, its text is past the limit of ${MOST_MEGABYTES} MB or ${MOST_PIECES} lines.`,
    );
  }

  private keep(text: string): void {
    this.requireRoom(text.length);
    this.characters += text.length;
    this.pieces.push(text);
  }
}
