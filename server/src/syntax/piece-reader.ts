import type { Attribute, SymbolPath } from "../core/attributes";
import { fitsBits } from "../core/literals";
import { didYouMean, nearMiss, shortened } from "../text/wording";
import { readBalancedBody, readSymbolPath } from "./dialect-body";
import { TokenParser } from "./token-parser";
import * as T from "./tokens";

const DIMENSION = /\d+|\?/y;

/** The small pieces from which a dialect builds the syntax of its types, attributes and ops. */
export abstract class PieceReader extends TokenParser {
  peek(): string {
    return this.current.image;
  }

  readToken(): string {
    return this.sees(T.END) || this.sees(T.FirstResult) ? this.failExpecting("more") : this.advance().image;
  }

  atKeyword(): boolean {
    return T.isWord(this.current);
  }

  atInteger(): boolean {
    return this.sees(T.IntegerLiteral) || this.sees(T.Minus);
  }

  atString(): boolean {
    return this.sees(T.StringLiteral);
  }

  atSymbol(): boolean {
    return this.sees(T.SymbolName);
  }

  readKeyword(among?: readonly string[]): string {
    const choices = among && shortened(`one of ${among.join(", ")}`);
    if (!this.atKeyword()) this.failExpecting(choices ?? "a name");
    const { image } = this.advance();
    if (!among || among.includes(image)) return image;
    return this.failOnPrevious(
      `Expected ${choices}, but found '${shortened(image)}'.${didYouMean(nearMiss(image, among))}`,
    );
  }

  readInteger(): number {
    const sign = this.accept("-") ? -1 : 1;
    return sign * Number(this.take(T.IntegerLiteral).image);
  }

  /** An integer token that MLIR reads into so many bits. */
  takeUnsigned(bits: number): void {
    const token = this.take(T.IntegerLiteral);
    // A location has two of these, and a model has many thousands of locations.
    if (token.image.length > 8 && !fitsBits(token.image, bits))
      this.complain(this.placeOf(token), `This number is past 2^${bits} - 1.`);
  }

  readNumber(): string {
    const sign = this.accept("-") ? "-" : "";
    if (!this.sees(T.IntegerLiteral) && !this.sees(T.FloatLiteral)) this.failExpecting("a number");
    return sign + this.advance().image;
  }

  readString(): Attribute {
    return { kind: "string", literal: this.take(T.StringLiteral).image, type: undefined };
  }

  readSymbolReference(): SymbolPath {
    return readSymbolPath(this);
  }

  readAngledText(): string {
    if (!this.sees(T.Less)) this.failExpecting("'<'");
    return this.capture(() => readBalancedBody(this));
  }

  capture(read: () => void): string {
    const first = this.current;
    read();
    return this.current === first ? "" : this.textFrom(first);
  }

  /** The scanner would read `2x3xf32` as a number and a word, so dimensions are read from the characters. */
  protected readDimension(): string | undefined {
    const { startOffset } = this.current;
    const size = this.scanner.match(DIMENSION, startOffset);
    if (size !== undefined) this.resumeAt(startOffset + size.length);
    return size;
  }

  protected acceptTimes(): boolean {
    if (!T.isWord(this.current) || this.current.image[0] !== "x") return false;
    this.resumeAt(this.current.startOffset + 1);
    return true;
  }
}
