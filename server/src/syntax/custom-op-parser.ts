import { NO_ATTRIBUTES, stringAttribute, type Attribute, type AttributeMap } from "../core/attributes";
import type { OldSpelling } from "../core/diagnostics";
import type { ImpliedBody, OpParser, ParsedArgument, ParsedOperand } from "../core/op-syntax";
import type { Type } from "../core/types";
import { symbolNameOf } from "./dialect-body";
import { GuessedOpReader } from "./guessed-op";
import { OpGrammar } from "./op-grammar";
import { namePlace } from "./positions";
import * as T from "./tokens";
import type { ValueDefinition, ValueUse } from "./tree";

const NO_OPERAND = /[ \t]*[A-Za-z_]/y;

/** Lets a dialect's own syntax fill in the current op. */
export abstract class CustomOpParser extends OpGrammar implements OpParser {
  abstract readWrappedOp(): readonly Type[];
  abstract addEmptyRegion(): void;
  abstract addImpliedRegion(body: ImpliedBody): void;

  get attributes(): AttributeMap {
    return this.op.attributes;
  }

  get atDeeperLine(): boolean {
    return this.frame.indent >= 0 && this.current.indent > this.frame.indent && !this.sees(T.END);
  }

  isKnownOp(name: string): boolean {
    return this.dialects.op(name)?.describe !== undefined;
  }

  atOperand(): boolean {
    return this.sees(T.ValueName);
  }

  readOperands(): ParsedOperand[] {
    const operands: ParsedOperand[] = this.atOperand() ? [this.readOperand()] : [];
    while (operands.length > 0 && this.sees(T.Comma) && !this.isFollowedBy(NO_OPERAND)) {
      this.advance();
      operands.push(this.readOperand());
    }
    return operands;
  }

  readArgumentName(): ParsedArgument {
    const token = this.take(T.ValueName);
    return this.declareArgument(token.image, this.placeOf(token));
  }

  addCompanionArgument(named: ParsedArgument, suffix: string): ParsedArgument {
    const original = named as ValueDefinition;
    return this.declareArgument(original.name + suffix, original);
  }

  readSuccessor(): void {
    const token = this.take(T.BlockName);
    this.mention(this.placeOf(token), token.image, "anywhere");
  }

  readSymbolName(): void {
    const token = this.take(T.SymbolName);
    this.defineSymbol(token, symbolNameOf(token));
    this.setAttribute("sym_name", stringAttribute(symbolNameOf(token)));
  }

  readArgumentLocation(argument: ParsedArgument | undefined): void {
    const location = this.readTrailingLocation();
    if (argument) (argument as ValueDefinition).location = location;
  }

  readAttributes(): void {
    if (!this.sees(T.LeftBrace)) return;
    for (const [name, value] of this.readDictionary(this.noteSymbolName)) this.setAttribute(name, value);
  }

  readRegion(entryArguments: readonly ParsedArgument[] = []): void {
    const { op } = this;
    this.expect("{");
    const region = this.readRegionContent("braced");
    // Each region has definitions of its own, even of a name that is written once for several.
    const declared = (entryArguments as readonly ValueDefinition[]).map((argument) => {
      return argument.holder === op ? Object.assign(argument, { holder: region }) : { ...argument, holder: region };
    });
    // They take the order of the block, which need not be that of the text.
    op.arguments = op.arguments.filter((argument) => argument.holder !== region).concat(declared);
  }

  setAttribute(name: string, value: Attribute): void {
    const { op } = this;
    if (op.attributes === NO_ATTRIBUTES) op.attributes = new Map();
    (op.attributes as Map<string, Attribute>).set(name, value);
  }

  orderOperands(operands: readonly ParsedOperand[]): void {
    this.op.operands = [...operands] as ValueUse[];
  }

  setResultTypes(types: readonly Type[]): void {
    this.op.resultTypes = types;
  }

  guessRest(oldSpelling?: OldSpelling): void {
    const { op } = this;
    if (oldSpelling) this.noteOldSpelling(namePlace(op), oldSpelling, undefined);
    op.form = "guessed";
    op.resultTypes = undefined;
    new GuessedOpReader(this, op).read();
  }

  reject(message: string): never {
    return this.fail(namePlace(this.op), message);
  }
}
