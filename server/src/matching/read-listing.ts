// Makes a listing. The parser says where ops and regions are; names are found in the text, whatever its syntax.
import type { Dialects } from "../core/lints";
import { itemAt, itemSpan, offsetInItem, placedItems, type Placed } from "../syntax/positions";
import { appended, NONE, type Label, type Op, type Region, type ValueDefinition } from "../syntax/tree";
import type { Span } from "../text/span";
import { Body, Entry, LABEL, Value, type Listing, type Piece } from "./listing";
import type { PrintedAliases } from "./printed-aliases";
import type { Model, Repeat, Shortened } from "./repeats";
import { bracketEnd, isTrailingLocation, stringEnd } from "./scanning";

const TOKEN = /"|\/\/[^\r\n]*|[%^](?:\d+|[A-Za-z$._-][\w$.-]*)(?:#\d+)?|\bloc *\(/g;
/** The blanks or the comment that end a line. */
const LINE_END = /^[ \t]*(?:\/\/[^\r\n]*|(?=[\r\n]))/;
const LAST_BREAK = /\r?\n[ \t]*$/;
const MARKS = { binding: "\0b", use: "\0u", body: "\0r", location: "" };

/** The regions in an op's text, and the arguments that it declares, by their offsets. A wrapped op's count as its own. */
function partsOf(
  op: Op,
  start: number,
  regions: (Span & { region: Region })[],
  declared: Map<number, ValueDefinition>,
): void {
  for (const argument of op.arguments) declared.set(start + offsetInItem(op, argument.offset), argument);
  let widths = 0;
  for (const region of op.regions) {
    const regionStart = start + region.offset + widths;
    widths += region.width;
    const wrapped = region.form === "wrapped" ? region.items.first : undefined;
    if (wrapped?.kind === "op") partsOf(wrapped, regionStart + region.lead, regions, declared);
    else if (region.form !== "absent") regions.push({ region, start: regionStart, end: regionStart + region.width });
  }
}

function shapeOf({ name, op, results, pieces }: Entry): string {
  const parts = pieces.map((piece) => (typeof piece === "string" ? piece : MARKS[piece.kind]));
  const shape = [results.length, op?.form === "generic" ? '"' : " ", name, parts.join("")].join("");
  return shape.includes("\n") ? shape.replace(/\n */g, "\n") : shape;
}

class ListingReader {
  private readonly entries: Entry[] = [];
  /** The names in reach, the innermost last. A group of results is under its one name. */
  private readonly scopes: Map<string, Value[]>[] = [];
  private readonly modelOps = new Map<Model, Op | undefined>();
  private readonly models = new Map<Op | undefined, Model>();
  private runsRead = 0;
  private isSure = true;

  constructor(
    private readonly text: string,
    private readonly root: Region,
    private readonly repeats: Shortened["repeats"],
    private readonly dialects: Dialects,
    private readonly aliases: PrintedAliases | undefined,
  ) {}

  read(): Listing {
    const { root: region, dialects } = this;
    for (const run of this.repeats.values())
      for (const { model } of run) if (!this.modelOps.has(model)) this.findModel(model);
    const items = placedItems(region, 0);
    const ops = items.filter((placed): placed is Placed<Op> => placed.item.kind === "op");
    const span = { start: ops[0]?.start ?? this.text.length, end: ops.at(-1)?.end ?? this.text.length };
    const isModule = ops.length === 1 && ops[0].item.name === dialects.moduleOp.name;
    const root = new Entry(dialects.moduleOp.name, isModule ? ops[0].item : undefined, span, undefined, undefined);
    if (!isModule && ops.length > 0) span.end += LINE_END.exec(this.text.slice(span.end))?.[0].length ?? 0;
    if (isModule) {
      this.declare(root, ops[0].item, new Map());
      this.fill(root, ops[0]);
    } else {
      this.entries.push(root);
      this.addBody(root, new Body(region.defaultDialect), ops, span);
    }
    if (items.some(({ item }) => item.isBroken || item.kind === "label") || this.aliases?.isPastLimit)
      this.isSure = false;
    const textOf = ({ start, end }: Span): string => this.text.slice(start, end);
    const others = items.filter(({ item }) => item.kind !== "op");
    return {
      root,
      entries: this.entries,
      prologue: this.text.slice(0, span.start),
      epilogue: this.text.slice(span.end),
      between: others.filter(({ start }) => start > span.start && start < span.end).map(textOf),
      resources: others.filter(({ item }) => item.kind === "filler").map(textOf),
      isSure: this.isSure && this.runsRead === this.repeats.size,
    };
  }

  private findModel(model: Model): void {
    const item = itemAt(this.root, model.start)?.item;
    const span = item && itemSpan(item);
    const isLine =
      item?.kind === "op" && span!.start === model.start && span!.end === model.end && item.regions.length === 0;
    this.modelOps.set(model, isLine ? item : undefined);
    if (isLine) this.models.set(item, model);
  }

  private addBody(owner: Entry, body: Body, items: readonly Placed[], span: Span): void {
    owner.pieces = appended(owner.pieces, body);
    owner.bodies = appended(owner.bodies, body);
    const names = new Map<string, Value[]>();
    let from = span.start;
    const takeGap = (end: number): string => {
      const gap = this.text.slice(from, end);
      const comment = gap[0] === "\n" ? "" : (LINE_END.exec(owner.op || end < span.end ? gap : `${gap}\n`)?.[0] ?? "");
      if (body.entries.length > 0) body.entries.at(-1)!.tail = comment;
      else body.opening = comment;
      return gap.slice(comment.length);
    };
    const contents: (Placed | Repeat)[] = [];
    const addRepeats = (before: number): void => {
      const run = this.repeats.get(before);
      if (!run) return;
      this.runsRead++;
      const place = { start: before, end: before };
      for (const repeat of run) {
        const op = this.modelOps.get(repeat.model);
        const entry = new Entry(op?.name ?? "", op, place, owner, body);
        entry.head = repeat.head;
        if (repeat.name) this.addResults(entry, repeat.name, repeat.count, names);
        body.entries.push(entry);
        contents.push(repeat);
      }
    };
    // A name may be used before its definition, so a region's own are all declared first.
    for (const placed of items) {
      const { item, start, end } = placed;
      addRepeats(start);
      contents.push(placed);
      const op = item.kind === "op" ? item : undefined;
      const entry = new Entry(op?.name ?? LABEL, op, { start, end }, owner, body);
      entry.lead = takeGap(start);
      entry.indent = LAST_BREAK.exec(entry.lead)?.[0].replace(/[\r\n]/g, "") ?? owner.indent;
      body.entries.push(entry);
      from = end;
      if (op) this.declare(entry, op, names);
      else if (item.kind === "label" && item.definition) {
        for (const { name } of [item.definition, ...item.arguments]) names.set(name, [new Value(entry, name)]);
      } else this.isSure = false;
    }
    addRepeats(span.end);
    body.closing = takeGap(span.end);
    this.scopes.push(names);
    contents.forEach((content, index) =>
      "model" in content ? this.fillRepeat(body.entries[index], content) : this.fill(body.entries[index], content),
    );
    this.scopes.pop();
  }

  private declare(entry: Entry, op: Op, names: Map<string, Value[]>): void {
    const nameStart = entry.span.start + op.nameOffset;
    entry.head = this.text.slice(entry.span.start, nameStart);
    entry.writtenName = this.text.slice(nameStart, nameStart + op.nameLength);
    for (const { name, count } of op.results) this.addResults(entry, name, count, names);
  }

  private addResults(entry: Entry, name: string, count: number, names: Map<string, Value[]>): void {
    // The count is the text's to choose, and no op has more results than its text has characters.
    if (count > this.text.length) return void (this.isSure = false);
    const group = [new Value(entry, name, 0, count)];
    for (let index = 1; index < count; index++) group.push(new Value(entry, name, index, count));
    const { size } = names;
    if (names.set(name, group).size === size) this.isSure = false;
    entry.results = entry.results.length === 0 ? group : entry.results.concat(group);
  }

  private fillRepeat(entry: Entry, { model: { entry: model }, operands, location }: Repeat): void {
    this.entries.push(entry);
    const uses = operands === "" ? NONE : operands.split(", ").map((name) => this.use(name));
    if (
      model?.results.length !== entry.results.length ||
      model.uses.length !== uses.length ||
      uses.includes(undefined as never)
    )
      return void (this.isSure = false);
    entry.uses = uses as Value[];
    entry.writtenName = model.writtenName;
    entry.pieces = model.pieces;
    entry.shape = model.shape;
    entry.location = this.aliases?.location(location) ?? location;
  }

  private fill(entry: Entry, { item, start, end }: Placed): void {
    this.entries.push(entry);
    if (item.isBroken) this.isSure = false;
    if (item.kind !== "op") this.cut(entry, start, end, (name) => this.lookUp(name)?.[0]);
    else if (item.regions.length === 0 && item.arguments.length === 0)
      this.cut(entry, start + item.nameOffset + item.nameLength, end);
    else this.fillAroundRegions(entry, item);
    const last = entry.pieces.at(-1);
    if (typeof last === "object" && last.kind === "location") last.binding = -1;
    for (const piece of entry.pieces) {
      if (typeof piece === "object" && piece.kind === "location")
        (entry.bindings[piece.binding] ?? entry).location = piece.text;
    }
    entry.shape = shapeOf(entry);
    const model = this.models.get(entry.op);
    if (model) model.entry = entry;
  }

  private fillAroundRegions(entry: Entry, op: Op): void {
    const { start, end } = entry.span;
    const names = new Map<string, Value[]>();
    const regions: (Span & { region: Region })[] = [];
    const declared = new Map<number, ValueDefinition>();
    partsOf(op, start, regions, declared);
    const bind = (name: string, at: number): Value | undefined => {
      const definition = declared.get(at);
      const outer = definition?.isGuess && !op.startsScope ? this.lookUp(name)?.[0] : undefined;
      if (
        !definition ||
        (outer && (outer.entry === entry ? entry.bindings.includes(outer) : !this.isLater(outer, entry)))
      )
        return undefined;
      const value = new Value(entry, name);
      value.region = regions.findIndex(({ region }) => region === definition.holder);
      names.set(name, [value]);
      return value;
    };

    this.scopes.push(names);
    let from = start + op.nameOffset + op.nameLength;
    for (const { region, ...span } of regions) {
      const items = placedItems(region, span.start);
      const body = new Body(region.defaultDialect);
      if (items[0]?.item.kind === "label") {
        const label = items.shift() as Placed<Label>;
        for (const argument of label.item.arguments) declared.set(label.start + argument.offset, argument);
        body.label = label.item.definition?.name;
        this.cut(entry, from, label.start, bind);
        from = label.start + (body.label?.length ?? 0);
        entry.pieces = appended(entry.pieces, this.text.slice(label.start, from));
        span.start = label.end;
      }
      this.cut(entry, from, span.start, bind);
      this.addBody(entry, body, items, span);
      for (const value of entry.bindings) if (value.region === entry.bodies.length - 1) names.delete(value.name);
      from = span.end;
    }
    this.cut(entry, from, end, bind);
    this.scopes.pop();
  }

  /** Unknown syntax that names a value before the value exists binds that name itself. */
  private isLater({ entry }: Value, user: Entry): boolean {
    return entry.span.start > user.span.start;
  }

  private lookUp(name: string): Value[] | undefined {
    for (let depth = this.scopes.length - 1; depth >= 0; depth--) {
      const group = this.scopes[depth].get(name);
      if (group) return group;
    }
    return undefined;
  }

  private cut(entry: Entry, start: number, end: number, bind?: (name: string, at: number) => Value | undefined): void {
    const text = this.text.slice(start, end);
    const add = (piece: Piece): void => void (entry.pieces = appended(entry.pieces, piece));
    let from = 0;
    const keepUpTo = (offset: number): void => {
      const kept = text.slice(from, offset);
      if (kept) add(this.aliases?.expand(kept) ?? kept);
    };
    for (let at = 0; ;) {
      TOKEN.lastIndex = at;
      const found = TOKEN.exec(text);
      if (!found) break;
      const { 0: token, index } = found;
      at = token === '"' ? stringEnd(text, index) : index + token.length;
      if (token[0] === "%" || token[0] === "^") {
        keepUpTo(index);
        const bound = bind?.(token, start + index);
        if (bound) entry.bindings = appended(entry.bindings, bound);
        if (bound) add(bound);
        from = index + (bound ? token.length : this.addUse(entry, token));
      } else if (token[0] === "l" && isTrailingLocation(text, index)) {
        keepUpTo(text[index - 1] === " " ? index - 1 : index);
        from = at = bracketEnd(text, index, "(", ")");
        const location = ` ${text.slice(index, at)}`;
        add({
          kind: "location",
          text: this.aliases?.location(location) ?? location,
          binding: entry.bindings.length - 1,
        });
      }
    }
    keepUpTo(text.length);
  }

  private use(token: string): Value | undefined {
    const hash = token.indexOf("#");
    const value =
      hash < 0 ? this.lookUp(token)?.[0] : this.lookUp(token.slice(0, hash))?.[Number(token.slice(hash + 1))];
    if (value) value.isUsed = true;
    return value;
  }

  /** Returns how much of the token is the name: `%x.ctl` may be implied by `%x`. */
  private addUse(entry: Entry, token: string): number {
    let written = token;
    const value = this.use(token) ?? this.use((written = token.replace(/\.\w+$/, "")));
    if (!value) {
      this.isSure = false;
      return 0;
    }
    entry.uses = appended(entry.uses, value);
    entry.pieces = appended(entry.pieces, { kind: "use", written });
    return written.length;
  }
}

/** `root` is that of the text's syntax tree. */
export function readListing(
  { text, repeats }: Shortened,
  root: Region,
  dialects: Dialects,
  aliases?: PrintedAliases,
): Listing {
  return new ListingReader(text, root, repeats, dialects, aliases).read();
}
