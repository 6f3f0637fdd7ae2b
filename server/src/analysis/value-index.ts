// The values of one scope. Opening a model is mostly filling these, and nobody will ask about most of the names, so the
// ops that define and use them stay packed until someone does.
import type { OperandSlot, ResultSlot } from "../syntax/op-template";
import { hasSeveralBlocks } from "../syntax/positions";
import { wrappedIn, type RepeatedOp } from "../syntax/repeated-op";
import { endOfName } from "../syntax/scanner";
import { appended, NONE, type Item, type Op, type Region, type ValueDefinition } from "../syntax/tree";
import { NameRecord, type NameTable } from "./name-index";
import { NumberedMap } from "./numbered-map";
import { definedType, hasRightResultCount } from "./values";

type Use = Pick<OperandSlot, "type" | "index">;

/** Whether what a region has had so far can be used by an op in it or further in, and `definer` is not around that op. */
function isInReach(holder: Region | Op, definer: Item, user: Op): boolean {
  let ancestor: Op | undefined = user;
  while (ancestor && ancestor.region !== holder) ancestor = ancestor.region.owner;
  return ancestor !== undefined && ancestor !== definer && !hasSeveralBlocks(ancestor.region);
}

/** Its `definitions` and `users` are whole only after `unpack`. */
class ValueRecord extends NameRecord<ValueDefinition> {
  /** With `result`, the only definition. */
  definer: RepeatedOp | undefined = undefined;
  result: ResultSlot | undefined = undefined;
  /**
   * Each stands for the op that it wraps, too, and may have been removed since. Most values have one user, and a list
   * would cost more than the record.
   */
  private packedUsers: Op | Op[] | undefined = undefined;

  override get isEmpty(): boolean {
    return super.isEmpty && !this.definer && !this.packedUsers;
  }

  get isDefined(): boolean {
    return this.definer !== undefined || this.definitions.length > 0;
  }

  /** Returns a quick yes for the usual use: of the only value of this name so far, with the very same type. */
  use({ type, index }: Use, user: Op): boolean {
    const { definer, result, definitions } = this;
    this.addPackedUser(user);
    if (definer && result) {
      const defined = definer.template.resultTypes[result.firstResult + Math.max(0, index)];
      return index < result.count && type === defined && isInReach(definer.region, definer, user);
    }
    const sole = definitions.length === 1 ? definitions[0] : undefined;
    if (!sole || sole.isGuess) return false;
    return index < sole.count && type === definedType(sole, index) && isInReach(sole.holder, sole.item, user);
  }

  unpackDefinition(): this {
    const { definer, result } = this;
    this.definer = this.result = undefined;
    if (definer) this.define(definer.results[definer.template.results.indexOf(result!)]);
    return this;
  }

  unpack(name: string): this {
    const { packedUsers } = this.unpackDefinition();
    this.packedUsers = undefined;
    if (!packedUsers) return this;
    for (const op of Array.isArray(packedUsers) ? packedUsers : [packedUsers]) {
      if (op.isRemoved) continue;
      const wrapped = wrappedIn(op);
      if (!wrapped || usesName(op, name)) this.addUser(op);
      if (wrapped && usesName(wrapped, name)) this.addUser(wrapped);
    }
    return this;
  }

  private addPackedUser(user: Op): void {
    const { packedUsers } = this;
    if (packedUsers === undefined || packedUsers === user) this.packedUsers = user;
    else if (!Array.isArray(packedUsers)) this.packedUsers = [packedUsers, user];
    else if (packedUsers[packedUsers.length - 1] !== user) packedUsers.push(user);
  }
}

function usesName({ operands }: Op, name: string): boolean {
  return operands.some((use) => use.name === name);
}

const newRecord = (): ValueRecord => new ValueRecord();
/** By slot, the records of the packed line that is being added. */
const slots: ValueRecord[] = [];

export class ValueIndex implements NameTable<ValueDefinition> {
  private readonly records: NumberedMap<ValueRecord>;
  /** Until the scope is filled, the names that have been defined more than once. */
  private reused: readonly ValueRecord[] | undefined = NONE;

  constructor(takesShortCuts: boolean) {
    this.records = new NumberedMap(takesShortCuts);
  }

  get isEmpty(): boolean {
    return this.records.size === 0;
  }

  get(name: string): NameRecord<ValueDefinition> | undefined {
    return this.records.find(name, 0, name.length)?.unpack(name);
  }

  /** Cheaper than `get`, since the users stay packed. */
  definitionsOf(name: string): Pick<NameRecord<ValueDefinition>, "definitions" | "heldBy"> | undefined {
    return this.records.find(name, 0, name.length)?.unpackDefinition();
  }

  define(definition: ValueDefinition): void {
    const record = this.ensure(definition.name).unpackDefinition();
    record.define(definition);
    if (this.reused && record.definitions.length === 2) this.reused = appended(this.reused, record);
  }

  addUser(name: string, user: Item): void {
    const record = this.ensure(name);
    // A fresh scope lists the users in the order of the text.
    if (this.reused) record.unpack(name);
    record.addUser(user);
  }

  forget(name: string, removed: ReadonlySet<Item>): void {
    const record = this.records.find(name, 0, name.length)?.unpackDefinition();
    record?.forget(removed);
    if (record?.isEmpty) this.records.delete(name);
  }

  /**
   * Adds an op that has only operands and results, while the scope is filled in the order of the text. Returns whether its
   * names are right, unless `endFilling` says otherwise.
   */
  addPlainOp(op: Op): boolean {
    let isRight = hasRightResultCount(op);
    for (const use of op.operands) isRight = this.ensure(use.name).use(use, op) && isRight;
    for (const result of op.results) {
      isRight &&= !this.ensure(result.name).isDefined;
      this.define(result);
    }
    return isRight;
  }

  /** The same for a packed op, together with the op that it wraps. */
  addPackedOp(op: RepeatedOp, line: string): boolean {
    const { gaps, uses, results } = op.template;
    for (let slot = 0, end = 0; slot < gaps.length; slot++) {
      const start = end + gaps[slot];
      end = endOfName(line, start + 1);
      slots[slot] = this.records.find(line, start, end, newRecord)!;
    }
    let isRight = hasRightResultCount(op.template);
    for (let index = 0; index < uses.length; index++) isRight = slots[uses[index].slot].use(uses[index], op) && isRight;
    for (let index = 0; index < results.length; index++) {
      const record = slots[results[index].slot];
      if (record.isDefined) {
        isRight = false;
        this.define(op.results[index]);
      } else {
        record.definer = op;
        record.result = results[index];
      }
    }
    return isRight;
  }

  /** Returns the users that a later value of the same name may have proved wrong. */
  endFilling(): Item[] {
    const { reused = NONE } = this;
    this.reused = undefined;
    slots.length = 0;
    return reused.flatMap((record) => record.unpack(record.definitions[0].name).users);
  }

  /** Where a value comes from, if its name has one definition. Nothing is unpacked. */
  soleSource(name: string): Op | "argument" | undefined {
    const record = this.records.find(name, 0, name.length);
    if (record?.definitions.length !== 1) return record?.definer;
    const [{ firstResult, item }] = record.definitions;
    return firstResult < 0 ? "argument" : (item as Op);
  }

  private ensure(name: string): ValueRecord {
    return this.records.find(name, 0, name.length, newRecord)!;
  }
}
