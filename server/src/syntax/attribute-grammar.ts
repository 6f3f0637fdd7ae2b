import type { IOrAlt, IToken } from "chevrotain";
import {
  UNIT,
  type Attribute,
  type AttributeMap,
  type DialectAttribute,
  type VerbatimAttribute,
} from "../core/attributes";
import { dialectOf } from "../core/dialect";
import { arrayRule, denseRule, LiteralSummary, numberRule, resourceRule, sparseRule } from "../core/literal-rules";
import type { Elements, SparseElements } from "../core/literal-rules";
import { unquote } from "../core/strings";
import type { Type } from "../core/types";
import { shortened } from "../text/wording";
import { seesOpAndNoKey } from "./boundaries";
import { currentName, readBalancedBody, readSymbolPath, seesAlias, seesBodyOf } from "./dialect-body";
import { readElements, readScalar } from "./elements";
import { remember } from "./known-texts";
import { LocationGrammar } from "./location-grammar";
import * as T from "./tokens";
import type { Token } from "./tokens";
import { NONE, RESOURCE_SIGIL } from "./tree";

const PLAIN_DICTIONARY = /\{[^{}\r\n]{0,300}\}/y;
const OPAQUE_CONSTANT = { old: "opaque<…>", current: "dense_resource<…>" };

/** An elided constant has an equivalent. A dialect's own bytes have none. */
function opaqueToday([, bytes]: string[]): string | undefined {
  return bytes === '"0xDEADBEEF"' ? "dense_resource<__elided__>" : undefined;
}

/** Told of each entry of a dictionary, with the first token of its value. */
export type EntryListener = (name: string, value: Attribute, first: Token) => void;

export abstract class AttributeGrammar extends LocationGrammar {
  private attributeAlternatives: IOrAlt<Attribute>[] | undefined;

  readAttribute(): Attribute {
    // A symbol path is read by code that unknown syntax shares.
    return this.sees(T.SymbolName) ? { kind: "symbol", path: readSymbolPath(this) } : this.invoke(this.attribute);
  }

  readDictionary(listener?: EntryListener): AttributeMap {
    const { startOffset } = this.current;
    const text = this.typeSpans || this.nesting > 0 ? undefined : this.scanner.match(PLAIN_DICTIONARY, startOffset);
    if (text === undefined) return this.invoke(this.dictionary, listener);
    const known = this.known?.dictionaries.get(text);
    if (known) {
      this.resumeAt(startOffset + text.length);
      return known;
    }
    const entries = this.invoke(this.dictionary, listener);
    const { problems, oldSpellings, mentions, isBroken } = this.frame.item;
    const hasNoPlaces = !isBroken && problems === NONE && oldSpellings === NONE && !entries.has("sym_name");
    const isWhole = this.previous.end === startOffset + text.length;
    if (hasNoPlaces && isWhole && mentions === NONE) remember(this.known?.dictionaries, text, entries);
    return entries;
  }

  private readonly attribute = this.RULE("attribute", (): Attribute => {
    this.attributeAlternatives ??= [
      { ALT: () => this.SUBRULE(this.stringAttribute) },
      { ALT: () => this.SUBRULE(this.numberAttribute) },
      { ALT: () => ({ kind: "boolean", value: this.CONSUME(T.Truth).image === "true" }) },
      { ALT: () => this.SUBRULE(this.arrayAttribute) },
      { ALT: () => ({ kind: "dictionary", entries: this.SUBRULE(this.dictionary) }) },
      { ALT: () => this.SUBRULE(this.denseAttribute) },
      { ALT: () => this.SUBRULE(this.denseArrayAttribute) },
      { ALT: () => this.SUBRULE(this.extendedAttribute) },
      { ALT: () => ({ kind: "type", type: this.SUBRULE(this.type) }) },
      { ALT: () => this.SUBRULE(this.sparseAttribute) },
      { ALT: () => this.SUBRULE(this.resourceAttribute) },
      { ALT: () => this.verbatim("affine", () => this.SUBRULE(this.affineMap)) },
      { ALT: () => this.verbatim("affine", () => this.SUBRULE(this.affineSet)) },
      { ALT: () => this.verbatim("strided", () => this.SUBRULE(this.stridedLayout)) },
      { ALT: () => this.verbatim("distinct", () => this.SUBRULE(this.distinctAttribute)) },
      { ALT: () => this.verbatim("location", () => this.SUBRULE(this.location)) },
      { ALT: () => this.CONSUME(T.Unit) && UNIT },
    ];
    this.enter();
    const attribute = this.OR({ DEF: this.attributeAlternatives, ERR_MSG: "an attribute's value" });
    this.leave();
    return attribute;
  });

  private readonly dictionary = this.RULE("dictionary", (listener?: EntryListener): AttributeMap => {
    this.CONSUME(T.LeftBrace);
    return this.ACTION(() => this.readEntries(listener));
  });

  /** A plain loop takes a third of the stack that the grammar's would, at each level of nesting. */
  private readEntries(listener: EntryListener | undefined): AttributeMap {
    const entries = new Map<string, Attribute>();
    const seesKey = (): boolean => T.isWord(this.current) || this.sees(T.StringLiteral);
    // After a slip in a header, this may be the body's brace. Giving up before the first op leaves the body whole.
    if (this.current.indent >= 0 && seesOpAndNoKey(this)) this.failExpecting("an attribute's name");
    for (let hasMore = !this.at("}"); hasMore; hasMore = this.accept(",")) {
      if (!seesKey()) this.failExpecting("an attribute's name");
      this.readEntry(this.advance(), entries, listener);
    }
    if (!this.accept("}")) this.failExpecting("',' or '}'");
    return entries;
  }

  private readEntry(key: IToken, entries: Map<string, Attribute>, listener: EntryListener | undefined): void {
    const name = key.tokenType === T.StringLiteral ? unquote(key.image) : key.image;
    if (name === "") this.failOnPrevious("An attribute's name can't be empty.");
    if (entries.has(name)) {
      this.complain(this.placeOf(key), `The attribute '${shortened(name)}' is given twice.`, "invalid-attribute");
    }
    const hasValue = this.accept("=");
    const first = this.current;
    const value = hasValue ? this.readAttribute() : UNIT;
    entries.set(name, value);
    listener?.(name, value, first);
  }

  private readonly colonType = this.RULE("colonType", (): Type => {
    this.CONSUME(T.Colon);
    return this.ACTION(() => this.readType());
  });

  private readonly stringAttribute = this.RULE("stringAttribute", (): Attribute => {
    const literal = this.CONSUME(T.StringLiteral).image;
    return { kind: "string", literal, type: this.OPTION(() => this.SUBRULE(this.colonType)) };
  });

  private readonly numberAttribute = this.RULE("numberAttribute", (): Attribute => {
    const minus = this.OPTION(() => this.CONSUME(T.Minus));
    const digits = this.OR<IToken>({
      DEF: [{ ALT: () => this.CONSUME(T.IntegerLiteral) }, { ALT: () => this.CONSUME(T.FloatLiteral) }],
      ERR_MSG: "a number",
    });
    const type = this.OPTION2(() => this.SUBRULE(this.colonType));
    return this.ACTION(() => {
      const literal = minus ? `-${digits.image}` : digits.image;
      const summary = new LiteralSummary();
      if (digits.tokenType === T.FloatLiteral) summary.firstFloat = literal;
      else summary.addInteger(digits.image, minus !== undefined);
      this.require(this.placeOf(digits), "invalid-attribute", numberRule(summary, type));
      return { kind: summary.firstFloat || type?.kind === "float" ? "float" : "integer", literal, type };
    });
  });

  private readonly arrayAttribute = this.RULE("arrayAttribute", (): Attribute => {
    this.CONSUME(T.LeftSquare);
    const elements = this.ACTION(() => {
      const list = this.at("]") ? [] : this.commaSeparated(() => this.readAttribute());
      return this.at("]") ? list : this.failExpecting("',' or ']'");
    });
    this.CONSUME(T.RightSquare);
    return { kind: "array", elements };
  });

  private readonly denseAttribute = this.RULE("denseAttribute", (): Attribute => {
    const keyword = this.CONSUME(T.Dense);
    this.CONSUME(T.Less);
    const elements = this.ACTION(() => (this.at(">") ? undefined : this.readLiteral()));
    this.CONSUME(T.Greater);
    const literal = this.ACTION(() => this.textFrom(keyword));
    const type = this.SUBRULE(this.colonType);
    this.ACTION(() => this.require(this.placeOf(keyword), "invalid-attribute", denseRule(elements, type)));
    return { kind: "dense", literal, type };
  });

  private readLiteral(summary: LiteralSummary = new LiteralSummary()): Elements {
    return { summary, shape: readElements(this, summary) };
  }

  private readonly sparseAttribute = this.RULE("sparseAttribute", (): Attribute => {
    const keyword = this.CONSUME(T.Sparse);
    this.CONSUME(T.Less);
    const elements = this.ACTION((): SparseElements | undefined => {
      if (this.at(">")) return undefined;
      const coordinates: number[] = [];
      const indices = this.readLiteral(new LiteralSummary(coordinates));
      this.expect(",");
      return { indices, coordinates, values: this.readLiteral() };
    });
    this.CONSUME(T.Greater);
    const literal = this.ACTION(() => this.textFrom(keyword));
    const type = this.SUBRULE(this.colonType);
    this.ACTION(() => this.require(this.placeOf(keyword), "invalid-attribute", sparseRule(elements, type)));
    return { kind: "sparse", literal, type };
  });

  private readonly resourceAttribute = this.RULE("resourceAttribute", (): Attribute => {
    const keyword = this.OR<IToken>([
      { ALT: () => this.CONSUME(T.DenseResource) },
      { ALT: () => this.CONSUME(T.Opaque) },
    ]);
    this.CONSUME(T.Less);
    const strings = this.ACTION(() => {
      return keyword.tokenType === T.Opaque
        ? this.commaSeparated(() => this.take(T.StringLiteral).image)
        : this.readResourceName();
    });
    this.CONSUME(T.Greater);
    const literal = this.ACTION(() => this.textFrom(keyword));
    this.ACTION(() => {
      const place = { ...this.placeOf(keyword), length: literal.length };
      if (strings) this.noteOldSpelling(place, OPAQUE_CONSTANT, opaqueToday(strings));
    });
    const type = this.SUBRULE(this.colonType);
    this.ACTION(() => this.require(this.placeOf(keyword), "invalid-attribute", resourceRule(type)));
    return { kind: "resource", literal, type };
  });

  private readResourceName(): undefined {
    if (!T.isWord(this.current) && !this.sees(T.StringLiteral)) this.failExpecting("a resource's name");
    const token = this.advance();
    const name = token.tokenType === T.StringLiteral ? unquote(token.image) : token.image;
    this.mention(this.placeOf(token), RESOURCE_SIGIL + name, "perhaps");
  }

  private readonly denseArrayAttribute = this.RULE("denseArrayAttribute", (): Attribute => {
    const keyword = this.CONSUME(T.DenseArray);
    this.CONSUME(T.Less);
    const element = this.SUBRULE(this.type);
    const summary = new LiteralSummary();
    const literals = this.OPTION(() => {
      this.CONSUME(T.Colon);
      return this.ACTION(() => this.commaSeparated(() => readScalar(this, summary)));
    });
    this.CONSUME(T.Greater);
    this.ACTION(() => this.require(this.placeOf(keyword), "invalid-attribute", arrayRule(summary, element)));
    return { kind: "denseArray", element, literals: literals ?? [] };
  });

  private readonly stridedLayout = this.RULE("stridedLayout", (): number => {
    const readSize = (): void => {
      if (this.accept("?")) return;
      this.accept("-");
      this.takeUnsigned(63);
    };
    this.CONSUME(T.Strided);
    this.CONSUME(T.Less);
    const rank = this.ACTION(() => this.bracketed("[", "]", readSize).length);
    this.OPTION(() => {
      this.CONSUME(T.Comma);
      this.ACTION(() => this.expect("offset"));
      this.CONSUME(T.Colon);
      this.ACTION(readSize);
    });
    this.CONSUME(T.Greater);
    return rank;
  });

  private readonly distinctAttribute = this.RULE("distinctAttribute", (): void => {
    this.CONSUME(T.Distinct);
    this.CONSUME(T.LeftSquare);
    this.ACTION(() => this.takeUnsigned(64));
    this.CONSUME(T.RightSquare);
    this.CONSUME(T.Less);
    this.ACTION(() => this.at(">") || this.readAttribute());
    this.CONSUME(T.Greater);
  });

  private readonly extendedAttribute = this.RULE("extendedAttribute", (): Attribute => {
    const isAlias = this.ACTION(() => seesAlias(this));
    const name = this.CONSUME(T.HashName) as Token;
    return this.ACTION(() => {
      if (isAlias) {
        this.mention(this.placeOf(name), name.image, "before");
        return { kind: "alias", name: name.image.slice(1) };
      }
      const content = this.readDialectAttribute(name);
      if (this.sees(T.Colon)) this.invoke(this.colonType);
      return { kind: "dialect", ...content, text: this.textFrom(name) };
    });
  });

  private readDialectAttribute(token: Token): Pick<DialectAttribute, "name" | "fields" | "references"> {
    let name = currentName(this, token);
    const dialect = this.dialects.dialect(dialectOf(name));
    // `#dialect<mnemonic …>` is the long way to write `#dialect.mnemonic…`, and the only way for an enum.
    const isInsideBrackets = name === dialect?.name && seesBodyOf(this, token) && this.isFollowedBy(/[A-Za-z]/y);
    if (isInsideBrackets) {
      this.advance();
      name += `.${this.advance().image}`;
    }
    // An old spelling may have had another syntax.
    const isCurrent = isInsideBrackets || name === token.image.slice(1);
    const parsed = isCurrent
      ? dialect?.parseAttribute?.(name.slice(dialect.name.length + 1), this, isInsideBrackets)
      : undefined;
    if (parsed && isInsideBrackets) this.expect(">");
    if (parsed) return { name, fields: parsed.fields, references: parsed.references ?? [] };
    const hasBody = isInsideBrackets || seesBodyOf(this, token);
    return { name, fields: undefined, references: hasBody ? readBalancedBody(this, isInsideBrackets) : [] };
  }

  private verbatim(kind: VerbatimAttribute["kind"], read: () => number | void): Attribute {
    const first = this.current;
    const rank = read() ?? undefined;
    return this.ACTION(() => ({ kind, rank, text: this.textFrom(first) }));
  }
}
