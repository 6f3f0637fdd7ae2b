// Checks an op against its definition. It serves the editor and the passes alike.
import { stringValue } from "../core/attributes";
import { dialectOf, type DialectRegistry } from "../core/dialect";
import type { Lints } from "../core/lints";
import type { Finding, OpDefinition, OpView } from "../core/op";
import { quote } from "../core/strings";
import type { ValueGroup } from "../core/value-groups";
import { counted, didYouMean, nearMiss, shortened } from "../text/wording";
import { structure, verifyRegions } from "./verify-regions";

type Parent = Pick<OpView, "name" | "definition">;

const VISIBILITIES = ["public", "private", "nested"];

function verifyCount(
  op: OpView,
  groups: readonly ValueGroup[] | undefined,
  noun: "operand" | "result",
): Finding | undefined {
  const types = noun === "operand" ? op.operandTypes : op.resultTypes;
  if (!groups || types.length === groups.length) return undefined;
  const least = groups.filter((group) => !group.count).length;
  const most = groups.some((group) => group.count === "many") ? Infinity : groups.length;
  if (types.length >= least && types.length <= most) return undefined;
  const bound = least === groups.length ? "" : types.length < least ? "at least " : "at most ";
  const expected = counted(bound === "at most " ? groups.length : least, noun);
  const names = groups.length > 0 ? ` (${groups.map((group) => group.name).join(", ")})` : "";
  return {
    code: `${noun}-count`,
    message: `${op.name} has ${bound}${expected}${names}, but here it has ${types.length}.`,
  };
}

function missingAttribute(op: OpView, { attributes, otherAttributeNames }: OpDefinition, name: string): Finding {
  const isKnown = (written: string): boolean =>
    attributes!.some((other) => other.name === written) || otherAttributeNames?.includes(written) === true;
  const slip = [...op.attributes.keys()].find((written) => !isKnown(written) && nearMiss(written, [name]));
  const needs = `${op.name} needs the attribute '${name}'`;
  return slip === undefined
    ? { code: "invalid-attribute", message: `${needs}.`, missingAttribute: name }
    : { code: "invalid-attribute", message: `${needs}, and has '${slip}'.${didYouMean(name)}` };
}

function verifyAttributes(op: OpView, definition: OpDefinition): Finding | undefined {
  for (const { name, kind, optional } of definition.attributes ?? []) {
    const value = op.attribute(name);
    if (!value && !optional) return missingAttribute(op, definition, name);
    // The catalog's own check knows which kinds can stand for each other.
    if (value && kind && value.kind !== kind && !definition.verifySignature) {
      return {
        code: "invalid-attribute",
        message: `The attribute '${name}' of ${op.name} must be of the kind ${kind}, not ${value.kind}.`,
      };
    }
  }
  const visibility = definition.isSymbol ? stringValue(op.attribute("sym_visibility")) : undefined;
  if (visibility === undefined || VISIBILITIES.includes(visibility)) return undefined;
  const meant = nearMiss(visibility, VISIBILITIES);
  return {
    code: "invalid-attribute",
    message: `A symbol is public, private or nested, not ${shortened(quote(visibility))}.${didYouMean(meant && quote(meant))}`,
  };
}

function verifyPlacement(
  op: OpView,
  { parents, isTerminator, isSymbol }: OpDefinition,
  parent: Parent | undefined,
): Finding | undefined {
  if (isTerminator && !op.endsBlock) return structure(`${op.name} ends a block, so no op can follow it.`);
  if (!parents && !isSymbol) return undefined;
  if (parents && !parents.includes(parent?.name ?? "")) {
    // An op written without its dialect may be the right parent under another name.
    if (parent && !parent.name.includes(".")) return undefined;
    return structure(
      `${op.name} belongs directly in a ${parents.join(" or a ")}, but is ${parent ? `in a ${parent.name}` : "at the top level"}.`,
    );
  }
  const isMisplacedSymbol = isSymbol && op.attribute("sym_name") && parent?.definition?.regionKind === "sequence";
  return isMisplacedSymbol
    ? structure(`A symbol belongs directly in a module, but this one is in a ${parent.name}.`)
    : undefined;
}

function verifySuccessors(op: OpView, { successorCount }: OpDefinition): Finding | undefined {
  if (successorCount === undefined || op.successorCount === successorCount) return undefined;
  return structure(`${op.name} has ${counted(successorCount, "successor")}, but here it has ${op.successorCount}.`);
}

function hasWholeBlocks(op: OpView): boolean {
  return op.regions.every(({ blocks }) => blocks.every((block) => block.isWhole));
}

/** What depends only on the op's name, types and attributes. */
function verifySignature(op: OpView, definition: OpDefinition): Finding | undefined {
  return (
    verifyCount(op, definition.operands, "operand") ??
    verifyCount(op, definition.results, "result") ??
    verifyAttributes(op, definition) ??
    definition.verifySignature?.(op)
  );
}

function verifyForeignAttributes(op: OpView, dialects: DialectRegistry | undefined): Finding | undefined {
  for (const name of op.attributes.keys()) {
    const finding = name.includes(".") ? dialects?.dialect(dialectOf(name))?.verifyAttribute?.(op, name) : undefined;
    if (finding) return finding;
  }
  return undefined;
}

function verifyDialectAttributes(op: OpView, dialects: DialectRegistry): Finding | undefined {
  for (const dialect of dialects.all) {
    const finding = dialect.verifySymbol?.(op);
    if (finding) return finding;
  }
  return undefined;
}

export interface Surroundings {
  /** Absent in text of the old spellings, whose dialects had other rules. */
  readonly dialects: DialectRegistry | undefined;
  /** With these, an op that its verifier accepts may get a warning about its shapes. */
  readonly lints?: Lints;
  /** Apart from the view, whose own `parent` marks a verdict as one that can't be shared. */
  readonly parent: Parent | undefined;
  /** The definitions that are known to accept this op's types and attributes. It is added to. */
  readonly accepting?: Set<OpDefinition>;
}

function firstFinding(op: OpView, { dialects, parent, accepting }: Surroundings): Finding | undefined {
  const { definition } = op;
  const asChild = dialects && parent?.definition?.verifyChild?.(op.name);
  if (asChild || !definition) return asChild;
  const inSignature = accepting?.has(definition) ? undefined : verifySignature(op, definition);
  if (inSignature) return inSignature;
  accepting?.add(definition);
  return (
    verifyPlacement(op, definition, parent) ??
    verifySuccessors(op, definition) ??
    verifyRegions(op, definition) ??
    (hasWholeBlocks(op) ? definition.verify?.(op) : undefined) ??
    (definition.isSymbol && dialects ? verifyDialectAttributes(op, dialects) : undefined)
  );
}

/** The first thing that is wrong with an op, whose syntax must be understood. */
export function verifyOp(op: OpView, surroundings: Surroundings): Finding | undefined {
  try {
    const { dialects, lints } = surroundings;
    return firstFinding(op, surroundings) ?? verifyForeignAttributes(op, dialects) ?? lints?.checkShapes(op);
  } catch (error) {
    // A fault in one rule must not take the editor's other features with it.
    return { code: "internal", severity: "hint", message: `mlir-tf could not check this op: ${String(error)}` };
  }
}
