// Reads the rest of an op whose syntax is unknown or broken: skips what it can't interpret, keeps names and regions.
import { dialectOf } from "../core/dialect";
import { unquote } from "../core/strings";
import { seesEndOfItem, seesItemStart, seesRegionContent } from "./boundaries";
import { currentName, readBalancedBody, readSymbolPath, seesAlias, seesBodyOf, symbolNameOf } from "./dialect-body";
import type { OpGrammar } from "./op-grammar";
import * as T from "./tokens";
import { NONE, RESOURCE_SIGIL, type Op, type ValueUse } from "./tree";

const BINDING_EQUALS = /[ \t]*=(?!=)/y;
const CLOSING_ANGLE = /[ \t]*>/y;
const NESTED_SYMBOL = /::/y;
const TYPED_NAME = /%[\w$.-]+(?=[ \t]*:)/g;
const CALLS = /call|invoke|launch/i;

export class GuessedOpReader {
  /** Names that bind an argument if a region follows, and otherwise use a value. */
  private undecided: ValueUse[] = [];
  private readonly typed = new Set<ValueUse>();
  private hasReadSymbol = false;

  constructor(
    private readonly parser: OpGrammar,
    private readonly op: Op,
  ) {}

  /** May give up like any rule. Calling it again goes on from there. */
  read(): void {
    const { parser, op } = this;
    // The op may have broken on the first token of its body, by taking the brace for a dictionary's.
    if (op.regions === NONE) this.readRegionIfOpened();
    while (!seesEndOfItem(parser)) this.readPart();
    if (op.isBroken && op.regions === NONE && this.seesIndentedBody()) {
      this.bindUndecided();
      parser.readRegionContent("indented");
      while (!seesEndOfItem(parser)) this.readPart();
    }
    // A function's declaration names its arguments too.
    if (op.symbol) for (const use of this.undecided) use.isGuess ||= this.typed.has(use);
  }

  /** The op has lost its `{`, if the lines after it are indented as a body. */
  private seesIndentedBody(): boolean {
    const { current, frame } = this.parser;
    const { owner, indent } = this.op.region;
    // An op that is being typed at the left margin has the rest of its function below it, all of it deeper.
    const isOutdented = owner?.definition?.regionKind === "sequence" && frame.indent <= indent;
    return frame.indent >= 0 && !isOutdented && current.indent > frame.indent && seesItemStart(this.parser);
  }

  private readPart(): void {
    const { parser, op } = this;
    const token = parser.current;
    switch (token.tokenType) {
      case T.ValueName:
        return this.readValue();
      case T.SymbolName:
        return this.readSymbol();
      case T.HashName:
      case T.BangName:
        return this.readExtendedName();
      case T.DenseResource:
        return this.readResource();
      case T.BlockName:
        parser.mention(parser.placeOf(token), token.image, op.isBroken ? "perhaps" : "anywhere");
        break;
      case T.Malformed:
        parser.complain(parser.placeOf(token), token.fault!);
        op.isBroken = true;
    }
    if (op.isBroken && op.symbol && token.image[0] === '"') this.noteQuotedArguments();
    parser.advance();
    this.readRegionIfOpened();
  }

  private readResource(): void {
    const { parser } = this;
    parser.advance();
    if (!parser.accept("<")) return;
    const { current } = parser;
    if (!(T.isWord(current) || parser.sees(T.StringLiteral)) || !parser.isFollowedBy(CLOSING_ANGLE)) return;
    const name = T.isWord(current) ? current.image : unquote(current.image);
    parser.mention(parser.placeOf(current), RESOURCE_SIGIL + name, "perhaps");
  }

  /** A stray quote turns a signature inside out, so that its arguments lie in strings. */
  private noteQuotedArguments(): void {
    const { parser } = this;
    const { offset } = parser.placeOf(parser.current);
    for (const { 0: name, index } of parser.current.image.matchAll(TYPED_NAME)) {
      const place = { offset: offset + index, length: name.length };
      this.undecided.push({ name, index: -1, ...place, type: undefined, isGuess: true });
    }
  }

  private readRegionIfOpened(): void {
    const { parser } = this;
    if (parser.previous.tokenType !== T.LeftBrace || parser.frame.openBraces === 0 || !seesRegionContent(parser))
      return;
    this.bindUndecided();
    parser.readRegionContent("guessed");
  }

  private readValue(): void {
    const { parser, op } = this;
    const before = parser.previous;
    if (op.name === "" && op.operands === NONE && before.tokenType !== T.LeftParen) return parser.readResult();
    const isBound = before.image === "as" || parser.isFollowedBy(BINDING_EQUALS);
    const use = parser.readOperand();
    use.isGuess = isBound || op.isBroken;
    if (use.index >= 0 || (before.tokenType === T.Equals && !isBound)) return;
    this.undecided.push(use);
    if (isBound || parser.sees(T.Colon)) this.typed.add(use);
  }

  private bindUndecided(): void {
    const { parser, op } = this;
    const companion = parser.dialects.dialect(dialectOf(op.name))?.argumentCompanion;
    for (const use of this.undecided) {
      const isSure = use.isGuess ? !op.isBroken : op.symbol !== undefined && this.typed.has(use);
      parser.declareArgument(use.name, use, !isSure);
      if (companion) parser.declareArgument(use.name + companion, use, !isSure);
      use.isGuess = true;
    }
    this.undecided = [];
  }

  private readSymbol(): void {
    const { parser, op } = this;
    const isFirst = !this.hasReadSymbol && parser.frame.openBrackets === 0;
    this.hasReadSymbol = true;
    if (isFirst && op.definition?.namesForeignTarget) {
      parser.advance();
    } else if (isFirst && this.mayDefineSymbol()) {
      parser.defineSymbol(parser.current, symbolNameOf(parser.current), !op.definition?.isSymbol);
      parser.advance();
    } else {
      readSymbolPath(parser);
    }
  }

  private mayDefineSymbol(): boolean {
    const { parser, op } = this;
    if (op.symbol || op.results !== NONE || op.operands !== NONE || op.regions !== NONE) return false;
    if (op.form !== "guessed") return op.definition?.isSymbol === true;
    const isInFunction = op.region.owner?.definition?.regionKind === "sequence";
    const isValue = parser.previous.tokenType === T.Equals || parser.isFollowedBy(NESTED_SYMBOL);
    return !isInFunction && !isValue && !CALLS.test(op.name);
  }

  private readExtendedName(): void {
    const { parser, op } = this;
    const token = parser.current;
    if (seesAlias(parser)) {
      const isSure = !op.isBroken && !/^.\d/.test(token.image);
      parser.mention(parser.placeOf(token), token.image, isSure ? "anywhere" : "perhaps");
      parser.advance();
      return;
    }
    currentName(parser, parser.advance());
    if (seesBodyOf(parser, token)) readBalancedBody(parser);
  }
}
