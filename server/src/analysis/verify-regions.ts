// Checks an op's regions against its definition: how many there are, and how their blocks end.
import type { BlockView, Finding, OpDefinition, OpView } from "../core/op";
import { counted } from "../text/wording";

export function structure(message: string): Finding {
  return { code: "structure", message };
}

/** An op of which little is known may be a terminator. */
function cannotEndBlock({ definition }: OpView): boolean {
  return definition !== undefined && !(definition.isTerminator ?? definition.regionCount === undefined);
}

/** `region` names the block's region, and `terminator` is the only op that may end it, if there is one. */
function verifyEnding({ lastOp, isWhole }: BlockView, region: string, terminator?: string): Finding | undefined {
  if (!isWhole) return undefined;
  if (!lastOp) return structure(`A block in ${region} is empty. It needs at least a terminator.`);
  if (!lastOp.isUnderstood) return undefined;
  if (cannotEndBlock(lastOp)) {
    const message = `A block in ${region} ends with ${lastOp.name}, which is no terminator. Is a ${terminator ?? "return"} missing after it?`;
    return { ...structure(message), at: lastOp };
  }
  if (!terminator || lastOp.name === terminator) return undefined;
  const message = `Expected ${terminator} at the end of ${region}, but found ${lastOp.name}.`;
  return { ...structure(message), related: { op: lastOp, message: "The last op" } };
}

export function verifyRegions(op: OpView, definition: OpDefinition): Finding | undefined {
  const { regionCount, hasSingleBlocks, regionKind, implicitTerminator, formerTerminator } = definition;
  if (regionCount !== undefined && op.regions.length !== regionCount) {
    return structure(`${op.name} has ${counted(regionCount, "region")}, but here it has ${op.regions.length}.`);
  }
  for (let index = 0; index < op.regions.length; index++) {
    const { blocks } = op.regions[index];
    const region = op.regions.length > 1 ? `region #${index} of ${op.name}` : `the region of ${op.name}`;
    if (hasSingleBlocks && blocks.length > 1)
      return structure(`There can be one block in ${region}, but there are ${blocks.length}.`);
    if (regionKind !== "sequence") continue;
    for (const block of blocks) {
      const endsAsOfOld = formerTerminator !== undefined && block.lastOp?.name === formerTerminator;
      const finding = verifyEnding(block, region, endsAsOfOld ? formerTerminator : implicitTerminator);
      if (finding) return finding.at ? placedAsByMlir(finding, op, definition) : finding;
    }
  }
  return undefined;
}

/**
 * MLIR runs an op's own rules before it looks for terminators, and they take any last op for one. Where they object,
 * its error is on the op, and so must ours be for an `expected-error` to match.
 */
function placedAsByMlir(ending: Finding, op: OpView, { implicitTerminator, verify }: OpDefinition): Finding {
  const isComplete = op.regions.every(({ blocks }) => blocks.every((block) => block.isWhole && block.lastOp));
  if (!isComplete || !implicitTerminator || !verify?.(asIfEndedBy(implicitTerminator, op))) return ending;
  return { ...ending, at: undefined, related: { op: ending.at!, message: "The last op" } };
}

/** A view of `op` in which the last op of each block goes by another name. */
function asIfEndedBy(name: string, op: OpView): OpView {
  const renamed = (lastOp: OpView): OpView => Object.create(lastOp, { name: { value: name } });
  const regions = op.regions.map(({ blocks }) => ({
    blocks: blocks.map((block) => Object.create(block, { lastOp: { value: renamed(block.lastOp!) } })),
  }));
  return Object.create(op, { regions: { value: regions } });
}
