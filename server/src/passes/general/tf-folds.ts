// What TensorFlow's folding may do to the users of a value. Each answer errs towards "it may".
import { numberValue } from "../../core/attributes";
import { elementsOf } from "../../core/elements";
import { encodeHex } from "../../core/elements/hex";
import { integersOf } from "../../dialects/constants";
import { Operation, type Value } from "../../ir/ir";
import { typeOf } from "../../ir/rewriter";
import { hasEffect, hasTrait, isModelled, isTerminator } from "../shared/memory-effects";

/** These may fold to a constant whatever the values in their operand are. */
const SHAPE_READERS = new Set(["tf.Rank", "tf.Shape", "tf.ShapeN", "tf.Size", "tf.VariableShape"]);
/** These fold to their input when they keep its type. */
const RETYPING = new Set(["tf.BroadcastTo", "tf.Cast", "tf.EnsureShape", "tf.Reshape", "tf.Sum", "tf.Tile"]);
const ZEROS = ["0.0", "-0.0"];
const ONES = ["1.0"];
/** These do when each other operand is filled with one of the numbers. `tf.Pow` is a constant for a power of 0. */
const NEUTRAL_OPERANDS: Readonly<Record<string, readonly string[]>> = {
  "tf.AddN": ZEROS,
  "tf.AddV2": ZEROS,
  "tf.Sub": ZEROS,
  "tf.Div": ONES,
  "tf.Mul": ONES,
  "tf.Pow": ONES,
  "tf.RealDiv": ONES,
};

function literalOf({ owner }: Value): Operation | undefined {
  return owner instanceof Operation && hasTrait(owner, "ConstantLike") ? owner : undefined;
}

function isPure(op: Operation): boolean {
  return isModelled(op) && !isTerminator(op) && !hasEffect(op);
}

export function mayBeConstant(value: Value): boolean {
  const needed = new Set([value]);
  for (const next of needed) {
    const { owner } = next;
    if (!(owner instanceof Operation)) return false;
    const literal = literalOf(next)?.attributes.get("value");
    if (literal?.kind === "resource") return false;
    if (literal || SHAPE_READERS.has(owner.name)) continue;
    if (owner.operands.length === 0 || !isPure(owner)) return false;
    for (const operand of owner.operands) needed.add(operand);
  }
  return true;
}

function mayBeFilledWith(value: Value, numbers: readonly string[]): boolean {
  const literal = literalOf(value)?.attributes.get("value");
  if (literal?.kind !== "dense") return mayBeConstant(value);
  const elements = elementsOf(literal.literal, literal.type);
  if (elements?.kind !== "numbers" || elements.scalar.kind !== "float" || elements.parts > 1) return true;
  const key = elements.key();
  const fillings = numbers.map((number) => encodeHex([number], elements.scalar));
  return key === undefined || fillings.some((filling) => filling === undefined || filling === key);
}

function mayFoldToConstant(op: Operation): boolean {
  return SHAPE_READERS.has(op.name) || (op.name === "tf.Pow" && mayBeFilledWith(op.operands[1], ZEROS));
}

/** Whether nothing may be left of it, once all that can be a constant is one. */
function mayDie(first: Operation): boolean {
  const pending = new Set([first]);
  for (const op of pending) {
    if (mayFoldToConstant(op)) continue;
    if (!isPure(op)) return false;
    for (const { users } of op.results) for (const user of users.keys()) pending.add(user);
  }
  return true;
}

/** `twice` is for an op that a second one undoes. */
function handsOn(op: Operation, input: Value): "once" | "twice" | undefined {
  if (op.results.length !== 1) return undefined;
  if (hasTrait(op, "IsInvolution")) return "twice";
  if (op.name === "tf.Transpose") {
    const order = integersOf(literalOf(op.operands[1])?.attributes.get("value"));
    if (!order) return mayBeConstant(op.operands[1]) ? "once" : undefined;
    return order.every((dimension, index) => dimension === index) ? "once" : "twice";
  }
  if (op.results[0].type?.text !== input.type?.text) return undefined;
  if (op.name === "tf.LeakyRelu") return numberValue(op.attributes.get("alpha")) === 1 ? "once" : undefined;
  const neutral = NEUTRAL_OPERANDS[op.name];
  const others = op.operands.toSpliced(op.operands.indexOf(input), 1);
  const isIdle = neutral ? others.every((other) => mayBeFilledWith(other, neutral)) : RETYPING.has(op.name);
  return isIdle ? "once" : undefined;
}

/** The one op that may be left as the user of a value after folding, if it is of those wanted. */
export function soleUserAfterFolding(start: Value, isWanted: (name: string) => boolean): Operation | undefined {
  const ends = new Set<Operation>();
  let wanted: Operation | undefined;
  // For each value that may become `start`, how many ops on the way need another one to undo them.
  const halves = new Map([[start, 0]]);
  for (const [value, count] of halves) {
    for (const user of value.users.keys()) {
      const step = handsOn(user, value);
      if (step) halves.set(user.results[0], count + (step === "twice" ? 1 : user.name === "tf.Transpose" ? 2 : 0));
      else ends.add(user);
      const mayTakeStart = user.operands[0] === value && count !== 1 && typeOf(value).text === typeOf(start).text;
      if (mayTakeStart && isWanted(user.name) && (!wanted || mayDie(wanted))) wanted = user;
    }
  }
  return wanted && [...ends].every((end) => end === wanted || mayDie(end)) ? wanted : undefined;
}
