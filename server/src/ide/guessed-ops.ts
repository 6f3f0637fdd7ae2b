// The types and data that the text of a guessed op shows. They are for showing only, so analysis never sees them.
import { SyntaxView } from "../analysis/syntax-view";
import type { LiteralAttribute } from "../core/attributes";
import { tensorType, type Type } from "../core/types";
import { givesItsLiteral, handsOnOperands, resultConvention } from "../dialects/facts/foreign-ops";
import { piecesOf, type Piece } from "../syntax/guessed-pieces";
import { dataIn, listedTypes, namesValue, plainOperands, signatureIn } from "../syntax/guessed-signature";
import { endsInTypedLiteral, typedInGroup, typesAfterWord } from "../syntax/guessed-signature";
import type { Item, Op, Place } from "../syntax/tree";
import type { PlacedSection } from "./placed-section";
import { parseType } from "./reading/fragments";

const DATA_KINDS = new Set(["dense", "sparse", "resource"]);

/** Broken text settles nothing. */
function isReadable(item: Item): item is Op {
  return item.kind === "op" && item.form === "guessed" && !item.isBroken;
}

function resultCount({ results }: Op): number {
  return results.reduce((sum, { count }) => sum + count, 0);
}

/** Types come with their aliases resolved. */
class GuessedOps {
  private readonly pieces = new Map<Op, Piece[]>();
  private readonly results = new Map<Op, readonly (Type | undefined)[]>();
  private readonly named = new Map<Op, Map<number, string>>();
  private readonly types = new Map<string, Type | undefined>();

  constructor(private readonly section: PlacedSection) {}

  resultType(item: Item, position: number): Type | undefined {
    if (!isReadable(item)) return undefined;
    if (!this.results.has(item)) this.results.set(item, this.readResults(item));
    return this.results.get(item)![position];
  }

  /** The `t` of `%x = op … : t`, if there is no operand that it could be meant for. A use knows better. */
  loneType(item: Item): Type | undefined {
    if (!isReadable(item) || item.operands.length > 0 || resultCount(item) !== 1) return undefined;
    // Without its dialect, an op can't be told from one whose convention differs.
    if (!item.name.includes(".") || resultConvention(item.name)) return undefined;
    const pieces = this.piecesOf(item);
    const listed = endsInTypedLiteral(pieces) && !givesItsLiteral(item.name) ? undefined : listedTypes(pieces);
    return listed?.length === 1 ? this.type(listed[0]) : undefined;
  }

  /** Of an operand, or of an argument that the op declares. */
  typeOfName(item: Item, { offset }: Place): Type | undefined {
    if (!isReadable(item)) return undefined;
    if (!this.named.has(item)) this.named.set(item, this.readNamed(item));
    const text = this.named.get(item)!.get(offset);
    return text === undefined ? undefined : this.type(text);
  }

  /** What a constant or a global of an unknown dialect holds, in either form. */
  data(op: Op): LiteralAttribute | undefined {
    if (op.operands.length > 0 || op.isBroken) return undefined;
    if (op.form === "guessed") return this.readData(op);
    if (op.definition) return undefined;
    const held = [...new SyntaxView(op, this.section.analysis).attributes].filter(
      ([key, { kind }]) => namesValue(key) && DATA_KINDS.has(kind),
    );
    return held.length === 1 ? (held[0][1] as LiteralAttribute) : undefined;
  }

  private readResults(op: Op): readonly (Type | undefined)[] {
    const pieces = this.piecesOf(op);
    const convention = resultConvention(op.name);
    const types = convention
      ? convention({
          listed: this.allTypes(listedTypes(pieces) ?? []),
          outs: this.allTypes(typesAfterWord(pieces, "outs")),
          resultCount: resultCount(op),
        })
      : this.allTypes(this.signedResults(op, pieces));
    return types.length === resultCount(op) ? types : [];
  }

  private signedResults(op: Op, pieces: readonly Piece[]): readonly string[] {
    const { inputs = [], results = [] } = signatureIn(pieces) ?? {};
    // With no operands, `: (a) -> r` is the type of a function that the op gives.
    const isFunction = pieces.some(({ text }, index) => text === ":" && pieces[index + 1]?.text === "(");
    return isFunction && op.operands.length === 0 && inputs.length > 0 ? [] : results;
  }

  private readNamed(op: Op): Map<number, string> {
    const pieces = this.piecesOf(op);
    const named = new Map(pieces.flatMap((piece) => [...typedInGroup(piece)]));
    const operands = plainOperands(pieces);
    const types = handsOnOperands(op.name) ? listedTypes(pieces) : signatureIn(pieces)?.inputs;
    if (operands.length === op.operands.length && operands.length === types?.length)
      operands.forEach(({ offset }, index) => named.set(offset, types[index]));
    return named;
  }

  private readData(op: Op): LiteralAttribute | undefined {
    const written = dataIn(this.piecesOf(op));
    const holder = written && this.type(written.type);
    if (!holder || !("shape" in holder)) return undefined;
    const { literal } = written;
    const kind = literal.startsWith("dense_resource") ? "resource" : literal.startsWith("dense") ? "dense" : "sparse";
    return { kind, literal, type: holder.kind === "memref" ? tensorType(holder.shape, holder.element) : holder };
  }

  private piecesOf(op: Op): Piece[] {
    const { section } = this;
    if (!this.pieces.has(op)) this.pieces.set(op, piecesOf(op, section.buffer, section.spanOf(op).start));
    return this.pieces.get(op)!;
  }

  /** None, if one of them is no type. */
  private allTypes(texts: readonly string[]): Type[] {
    const types = texts.flatMap((text) => this.type(text) ?? []);
    return types.length === texts.length ? types : [];
  }

  private type(text: string): Type | undefined {
    const { document, analysis } = this.section;
    if (!this.types.has(text)) {
      const type = parseType(text, document.dialects);
      this.types.set(text, type && analysis.aliases.type(type));
    }
    return this.types.get(text);
  }
}

/** A placed section holds only until the next edit, so nothing here gets stale. */
const bySection = new WeakMap<PlacedSection, GuessedOps>();

export function guessedOpsIn(section: PlacedSection): GuessedOps {
  if (!bySection.has(section)) bySection.set(section, new GuessedOps(section));
  return bySection.get(section)!;
}
