import type { IOrAlt } from "chevrotain";
import { attributeText, type Attribute, type AttributeMap } from "../core/attributes";
import { dialectOf } from "../core/dialect";
import { fitsBits } from "../core/literals";
import type { TokenReader } from "../core/op-syntax";
import { complexRule, elementRule, shapeRule } from "../core/type-rules";
import * as types from "../core/types";
import type { FunctionType, ShapedType, Type } from "../core/types";
import type { Span } from "../text/span";
import { shortened } from "../text/wording";
import { requireMemory } from "../text/limits";
import { ADJACENT_BODY, currentName, readBalancedBody, seesAlias, seesBodyOf } from "./dialect-body";
import { remember, type Signature } from "./known-texts";
import { PieceReader } from "./piece-reader";
import { NESTING_LIMIT } from "./token-parser";
import * as T from "./tokens";
import type { Token } from "./tokens";
import { NONE } from "./tree";

const WIDEST_INTEGER = 2 ** 24 - 1;
const COMPACT_DIMENSIONS = /(?:(?:\d+|\?)x){1,64}/y;
const TENSOR_TEXT = /tensor<[\w?*.!]{1,200}(?:<tensor<[\w?*]{1,200}>>)?>/y;
/** No size of fewer digits is past 63 bits. */
const DIGITS_OF_HUGE_SIZE = 19;

interface Dimensions {
  shape: number[] | undefined;
  text: string;
}

export abstract class TypeGrammar extends PieceReader implements TokenReader {
  /** When set, each type that is read is a new object, and this gets its span. */
  typeSpans: Map<Type, Span> | undefined;
  private plainTypeAlternatives: IOrAlt<Type>[] | undefined;

  abstract readAttribute(): Attribute;
  abstract readDictionary(): AttributeMap;

  readType(): Type {
    const { startOffset } = this.current;
    const text = this.typeSpans || this.nesting >= NESTING_LIMIT / 2 ? undefined : this.sharedTypeText();
    if (text === undefined) return this.readNewType();
    const known = this.known?.types.get(text);
    if (known) {
      if (this.at(text)) this.advance();
      else this.resumeAt(startOffset + text.length);
      return known;
    }
    const type = this.readNewType();
    // A type that MLIR would print otherwise has an alias, an old spelling or some other thing that needs a place.
    const isPlain =
      type.text === text && !type.hasAlias && !this.frame.item.isBroken && this.frame.item.problems === NONE;
    return isPlain && this.previous.end === startOffset + text.length ? remember(this.known?.types, text, type) : type;
  }

  /** The text of the current type, if it is of a sort that a model has very many of. */
  private sharedTypeText(): string | undefined {
    if (this.sees(T.Shaped)) return this.scanner.match(TENSOR_TEXT, this.current.startOffset);
    return this.sees(T.BangName) && !this.isFollowedBy(ADJACENT_BODY) ? this.current.image : undefined;
  }

  /** A generic op's type. It has no need of a text, which would take as long to make as the reading. */
  protected readSignature(): Signature {
    return this.accept("(") ? this.readRestOfSignature() : this.readFunctionType();
  }

  readFunctionType(): FunctionType {
    if (this.accept("(")) return this.readRestOfFunctionType();
    const first = this.current;
    const type = this.sees(T.BangName) ? this.readType() : undefined;
    if (type?.kind === "function") return type;
    if (!type) this.failExpecting("a function type such as (tensor<f32>) -> tensor<f32>");
    return this.fail(this.placeOf(first), `Expected a function type, but found ${shortened(type.text)}.`);
  }

  protected readonly type = this.RULE("type", (): Type => {
    return this.OR<Type>({
      DEF: [{ ALT: () => this.SUBRULE(this.plainType) }, { ALT: () => this.SUBRULE(this.functionType) }],
      ERR_MSG: "a type",
    });
  });

  private readNewType(): Type {
    this.enter();
    const type = this.accept("(") ? this.readRestOfFunctionType() : this.invoke(this.plainType);
    this.leave();
    return type;
  }

  private readonly plainType = this.RULE("plainType", (): Type => {
    this.plainTypeAlternatives ??= [
      { ALT: () => this.SUBRULE(this.shapedType) },
      { ALT: () => this.scalarType(this.CONSUME(T.IntegerTypeName) as Token) },
      { ALT: () => this.scalarType(this.CONSUME(T.KeywordTypeName) as Token) },
      { ALT: () => this.SUBRULE(this.complexType) },
      { ALT: () => this.SUBRULE(this.tupleType) },
      { ALT: () => this.SUBRULE(this.extendedType) },
    ];
    const first = this.current;
    const type = this.OR({ DEF: this.plainTypeAlternatives, ERR_MSG: "a type" });
    if (!this.typeSpans) return type;
    const placed = { ...type };
    this.typeSpans.set(placed, { start: first.startOffset, end: this.previous.end });
    return placed;
  });

  private readonly functionType = this.RULE("functionType", (): Type => {
    this.CONSUME(T.LeftParen);
    return this.ACTION(() => this.readRestOfFunctionType());
  });

  private readRestOfFunctionType(): FunctionType {
    const { inputs, results } = this.readRestOfSignature();
    return types.functionType(inputs, results);
  }

  /** Plain code, because every distinct op of a model has one. */
  private readRestOfSignature(): Signature {
    const inputs = this.readRestOfTypeList();
    this.take(T.Arrow);
    return { inputs, results: this.accept("(") ? this.readRestOfTypeList() : [this.readType()] };
  }

  private readRestOfTypeList(): Type[] {
    const list = this.sees(T.RightParen) ? [] : this.commaSeparated(() => this.readType());
    if (!this.accept(")")) this.failExpecting("',' or ')'");
    return list;
  }

  private readonly shapedType = this.RULE("shapedType", (): Type => {
    const keyword = this.CONSUME(T.Shaped);
    const kind = keyword.image as ShapedType["kind"];
    this.CONSUME(T.Less);
    const dimensions = this.ACTION(() => this.readDimensions(kind));
    const elementStart = this.current;
    const element = this.ACTION(() => this.readNewType());
    const extras: Attribute[] = [];
    this.MANY(() => {
      this.CONSUME(T.Comma);
      this.ACTION(() => extras.push(this.readAttribute()));
    });
    this.CONSUME(T.Greater);
    return this.ACTION(() => {
      const type = types.shapedType(kind, dimensions.shape, element, extras.map(attributeText), dimensions.text);
      if (element.kind !== "float" && element.kind !== "integer")
        this.require(this.placeOf(elementStart), "invalid-type", elementRule(kind, element));
      if (kind === "vector" || extras.length > 0)
        this.require(this.placeOf(keyword), "invalid-type", shapeRule(type, extras));
      return type;
    });
  });

  private readonly complexType = this.RULE("complexType", (): Type => {
    const keyword = this.CONSUME(T.Complex);
    this.CONSUME(T.Less);
    const element = this.ACTION(() => this.readNewType());
    this.CONSUME(T.Greater);
    return this.ACTION(() => {
      this.require(this.placeOf(keyword), "invalid-type", complexRule(element));
      return types.complexType(element);
    });
  });

  private readonly tupleType = this.RULE("tupleType", (): Type => {
    this.CONSUME(T.Tuple);
    return this.ACTION(() => types.tupleType(this.bracketed("<", ">", () => this.readNewType())));
  });

  private readonly extendedType = this.RULE("extendedType", (): Type => {
    const isAlias = this.ACTION(() => seesAlias(this));
    const name = this.CONSUME(T.BangName) as Token;
    return this.ACTION(() => {
      if (!isAlias) return this.readDialectType(name);
      this.mention(this.placeOf(name), name.image, "before");
      return types.aliasType(name.image.slice(1));
    });
  });

  private scalarType(token: Token): Type {
    return this.ACTION(() => {
      const { image } = token;
      const known = this.known?.types.get(image);
      if (known) return known;
      const [, sign, width] = /^([su]?)i(\d+)$/.exec(image) ?? [];
      if (Number(width) > WIDEST_INTEGER) this.failOnPrevious(`An integer type has at most ${WIDEST_INTEGER} bits.`);
      const signedness = sign === "s" ? "signed" : sign === "u" ? "unsigned" : "signless";
      const type = width === undefined ? types.keywordType(image) : types.integerType(Number(width), signedness);
      return remember(this.known?.types, image, type);
    });
  }

  private readDialectType(token: Token): Type {
    const name = currentName(this, token);
    const dialect = this.dialects.dialect(dialectOf(name));
    const hasBody = seesBodyOf(this, token);
    if (dialect?.parseType && name === dialect.name && hasBody && this.isFollowedBy(/[a-z]/y)) {
      // `!dialect<name>` is the long way to write `!dialect.name`.
      this.advance();
      const mnemonic = this.advance();
      const type = dialect.parseType(mnemonic.image, this, this.sees(T.Less));
      if (!type && this.sees(T.Less)) readBalancedBody(this);
      const text = this.textFrom(mnemonic);
      this.expect(">");
      return type ?? types.opaqueType(name, `<${text}>`);
    }
    const known = dialect?.parseType?.(name.slice(dialect.name.length + 1), this, hasBody);
    if (known) return known;
    if (!hasBody) return types.opaqueType(name, "");
    const open = this.current;
    readBalancedBody(this);
    return types.opaqueType(name, this.textFrom(open));
  }

  private readDimensions(kind: ShapedType["kind"]): Dimensions {
    if (kind !== "vector" && this.accept("*")) {
      this.readTimes();
      return { shape: undefined, text: "*x" };
    }
    const sizes: string[] = [];
    for (;;) {
      const { startOffset } = this.current;
      requireMemory(sizes.length);
      const compact = this.scanner.match(COMPACT_DIMENSIONS, startOffset);
      if (compact !== undefined) {
        sizes.push(...compact.slice(0, -1).split("x"));
        this.resumeAt(startOffset + compact.length);
        continue;
      }
      const size = this.readDimension();
      if (size !== undefined) {
        sizes.push(size);
      } else if (kind === "vector" && this.accept("[")) {
        sizes.push(`[${this.take(T.IntegerLiteral).image}]`);
        this.expect("]");
      } else {
        break;
      }
      this.readTimes();
    }
    if (sizes.some((size) => size.length >= DIGITS_OF_HUGE_SIZE && !fitsBits(size.replace(/[[\]]/g, ""), 63)))
      this.complain(this.placeOf(this.current), "A size before this is past 2^63 - 1.", "invalid-type");
    const shape = sizes.map((size) => (size === "?" ? types.DYNAMIC : parseInt(size.replace("[", ""))));
    return { shape, text: sizes.map((size) => `${size.replace(/^0+(?=\d)/, "")}x`).join("") };
  }

  private readTimes(): void {
    if (!this.acceptTimes()) this.failExpecting("'x' after a dimension");
  }
}
