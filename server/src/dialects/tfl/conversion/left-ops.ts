// The ops that the pipeline has left, and which of them the whole converter is sure to leave too. It may yet fold what
// doesn't depend on the model's inputs, drop what is unused, lower tensor lists, change layouts and fuse patterns.
import { stringValue } from "../../../core/attributes";
import { Operation, type Value } from "../../../ir/ir";
import { elementOf, isSelectOp, isTensor, isTensorFlowOp, reasonFor, type Reason } from "./support";

export interface LeftOp extends Reason {
  readonly op: Operation;
  /** As the converter calls it. */
  readonly name: string;
  readonly selectOps: boolean;
  readonly isCertain: boolean;
}

/** The converter always has a form for these. */
const CONVERTED_LATER =
  /^tf\.(?:Const|If|IfRegion|While|WhileRegion|Yield|NoOp|(?:Read|Assign)VariableOp|VarHandleOp)$/;
const CONSTANT = /^(?:tf\.Const|arith\.constant|tfl\.pseudo_const|tfl\.no_value)$/;
const READS_ONLY_SHAPE = /^(?:tf\.(?:ShapeN?|Rank|Size|ZerosLike|OnesLike)|tfl\.(?:shape|rank|zeros_like))$/;
const CALL = /^(?:func\.call|tf\.(?:\w*PartitionedCall|LegacyCall|If|While|Case))$/;
const RANDOM = /^(?:tf\.(?:Random|TruncatedNormal)|tfl\.random_)/;
const BRANCHES = /^tf\.(?:If|Case)Region$/;
const LOOP = "tf.WhileRegion";

function holds({ type }: Value, elements: RegExp): boolean {
  return isTensor(type) && elements.test(elementOf(type));
}

/** A call is left only where its callee is absent, or can't be inlined. */
function mayIgnoreData({ name }: Operation): boolean {
  return READS_ONLY_SHAPE.test(name) || CALL.test(name);
}

function producerOf({ owner }: Value): string {
  return owner instanceof Operation ? owner.name : "";
}

function handedOn(op: Operation, index: number): Value[] {
  const regions = op.name === LOOP ? op.regions.slice(1) : op.regions;
  return regions.flatMap(({ blocks }) => blocks[0]?.last?.operands[index] ?? []);
}

/** What no folding can remove from a function. */
class Survivors {
  /** These surely depend on an input. */
  readonly varying = new Set<Value>();
  /** No branch around these can be folded away. */
  readonly reached = new Set<Operation>();
  /** These lead to a result or an effect. */
  readonly needed = new Set<Operation>();

  constructor(entry: Operation) {
    for (const input of entry.body.arguments) if (!holds(input, /^resource$/)) this.varying.add(input);
    entry.children.forEach((op) => this.reach(op));
    const effects = [...this.reached].filter((op) => op.results.length === 0 && (op.next || op.parent === entry));
    this.need(effects.filter(({ name }) => name !== "tf.Assert" && !CALL.test(name)));
  }

  varies({ name, operands }: Operation): boolean {
    return RANDOM.test(name) || operands.some((operand) => this.varying.has(operand));
  }

  private reach(op: Operation): void {
    this.reached.add(op);
    if (op.name === LOOP) {
      const changes = (index: number): boolean => handedOn(op, index).some((value) => producerOf(value) !== "");
      const carried = op.operands.map((operand, index) => this.varying.has(operand) || changes(index));
      for (const values of [op.results, ...op.regions.map(({ blocks }) => blocks[0].arguments)]) {
        values.filter((_, index) => carried[index]).forEach((value) => this.varying.add(value));
      }
    } else if (!this.varies(op) || mayIgnoreData(op)) return;
    else op.results.forEach((result) => this.varying.add(result));
    if (op.name === LOOP || BRANCHES.test(op.name)) op.children.forEach((child) => this.reach(child));
  }

  private need(roots: readonly Operation[]): void {
    const values = new Set(roots.flatMap(({ operands }) => operands));
    roots.forEach((op) => this.needed.add(op));
    for (const value of values) {
      const { owner } = value;
      const isResult = owner instanceof Operation;
      const op = isResult ? owner : owner.region.owner!;
      const index = (isResult ? owner.results : owner.arguments).indexOf(value);
      this.needed.add(op);
      const condition = (): Value[] => op.regions[0].blocks[0].last!.operands.slice(0, 1);
      const operands = op.name === LOOP ? [op.operands[index], ...condition()] : op.operands;
      const inner = isResult || op.name === LOOP ? handedOn(op, index) : [];
      if (!mayIgnoreData(op)) [...operands, ...inner].forEach((source) => values.add(source));
    }
  }
}

/** The converter fuses `x * (1 + erf(x / √2)) / 2`, and its like with erfc, into a builtin. */
function mayBeGelu({ name, operands, results }: Operation): boolean {
  if (!/^tf\.Erfc?$/.test(name) || !/^tfl\.(?:mul|div|neg)$/.test(producerOf(operands[0]))) return false;
  return [...results[0].users.keys()].some((user) => /^tfl\.(?:add|mul)$/.test(user.name));
}

/** The converter knows values that this text lacks, and may know more sizes through them. */
function hidesSizes(op: Operation): boolean {
  const isElided = CONSTANT.test(op.name) && [...op.attributes.values()].some(({ kind }) => kind === "resource");
  if (isElided || op.name === "tf.ReadVariableOp") return !holds(op.results[0], /^b?f\d+$/);
  return op.name.includes("TensorList") || CALL.test(op.name);
}

export function opsLeftIn(entry: Operation): LeftOp[] {
  const ops = entry.postorder();
  const survivors = new Survivors(entry);
  // Without versions, no shape was inferred.
  const knowsSizes = entry.parent!.attributes.has("tf.versions") && !ops.some(hidesSizes);
  const isFinal = (op: Operation, { cause }: Reason): boolean => {
    if (cause !== "dynamic-shape") return cause !== "other" && !mayBeGelu(op);
    const isChannelsFirst = stringValue(op.attributes.get("data_format"))?.startsWith("NC");
    return !isChannelsFirst && knowsSizes;
  };
  return ops
    .filter(({ name }) => isTensorFlowOp(name) && !CONVERTED_LATER.test(name))
    .map((op) => {
      const name = op.name.replace(/Region$/, "");
      const [inputs, results] = [op.operands, op.results].map((values) => values.map(({ type }) => type));
      const reason = reasonFor(name, { inputs, results, equation: stringValue(op.attributes.get("equation")) });
      const survives = survivors.reached.has(op) && survivors.needed.has(op) && survivors.varies(op);
      return { op, name, ...reason, selectOps: isSelectOp(name), isCertain: survives && isFinal(op, reason) };
    });
}

/** The functions that a converter starts from. */
export function entriesOf(module: Operation): Operation[] {
  return module.children.flatMap((op) => {
    if (op.definition?.isSymbolTable) return entriesOf(op);
    const isPublic = (stringValue(op.attributes.get("sym_visibility")) ?? "public") === "public";
    return op.name === "func.func" && isPublic && op.regions[0].blocks.length > 0 ? op : [];
  });
}
