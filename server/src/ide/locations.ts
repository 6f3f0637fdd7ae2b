// Where an op came from: its name in the model, the call stacks of its location, and the user's own line among them.
import type { Context } from "../analysis/context";
import type { Attribute } from "../core/attributes";
import { CUT_LOCATION, MOST_LOCATION_PARTS, parseLocation, UNKNOWN_LOCATION } from "../core/locations";
import type { FilePosition, Location } from "../core/locations";
import { authorOf, isOutermostFirst, nodeNameIn, type Author } from "../dialects/facts/python-frames";
import type { Item, Op } from "../syntax/tree";

export interface Frame extends FilePosition {
  /** The name written around the position: most often a function's. */
  readonly name?: string;
  readonly author: Author;
}

/** The innermost frame first, whichever way it was written. */
export type CallStack = readonly Frame[];

export interface Origin {
  /** The names that belong to no frame, such as a node's type and name. */
  readonly names: readonly string[];
  /** One for each op that was fused into this one. None is empty. */
  readonly stacks: readonly CallStack[];
  /** The location is past a limit, and parts of it are missing. */
  readonly isCut: boolean;
}

type Aliases = Pick<Context, "aliases">;

const MOST_STACKS = 16;

const parsedAliases = new WeakMap<Attribute, Location>();

/** What an alias stands for. Unknown if that is no location. */
export function locationOfAlias(item: Item | undefined): Location {
  const attribute = item?.kind === "alias" ? item.attribute : undefined;
  if (attribute?.kind === "alias") return { kind: "alias", name: `#${attribute.name}` };
  if (attribute?.kind !== "location") return UNKNOWN_LOCATION;
  let location = parsedAliases.get(attribute);
  if (!location) parsedAliases.set(attribute, (location = parseLocation(attribute.text)));
  return location;
}

/** An op that wraps another on one line shares its location. Absent when it has none. */
export function locationOfOp(op: Op): Location | undefined {
  const wrapped = op.regions[0]?.form === "wrapped" ? op.regions[0].items.first : undefined;
  const wrapper = op.region.form === "wrapped" ? op.region.owner : undefined;
  const text = op.location || (wrapped?.kind === "op" && wrapped.location) || wrapper?.location;
  return text ? parseLocation(text) : undefined;
}

/** The name of what an op was made from, with its scopes: `model/dense_1/MatMul`, `jit(f)/layer0/dot_general`. */
export function nameInLocation(op: Op, { aliases }: Aliases): string | undefined {
  let partsLeft = MOST_LOCATION_PARTS;
  const nameIn = (location: Location): string | undefined => {
    if (partsLeft-- <= 0) return undefined;
    switch (location.kind) {
      case "alias":
        return nameIn(locationOfAlias(aliases.definition(location.name)?.item));
      case "name":
        return nodeNameIn(location.name) ?? nameIn(location.inner);
      // The names of callers are those of Python's functions, or of other ops.
      case "callSite":
        return nameIn(location.callee);
      case "fused":
        return location.parts.reduce<string | undefined>((name, part) => name ?? nameIn(part), undefined);
      default:
        return undefined;
    }
  };
  return nameIn(locationOfOp(op) ?? UNKNOWN_LOCATION);
}

/** An alias can double a location at each step, so this has a limit too. */
function withoutAliases(outermost: Location, context: Aliases | undefined): Location {
  let partsLeft = MOST_LOCATION_PARTS;
  const open = new Set<string>();
  const expanded = (location: Location): Location => {
    if (partsLeft-- <= 0) return CUT_LOCATION;
    if (location.kind === "name") return { ...location, inner: expanded(location.inner) };
    if (location.kind === "callSite")
      return { ...location, callee: expanded(location.callee), caller: expanded(location.caller) };
    if (location.kind === "fused") return { ...location, parts: location.parts.map(expanded) };
    if (location.kind !== "alias") return location;
    if (open.has(location.name)) return UNKNOWN_LOCATION;
    open.add(location.name);
    const meaning = expanded(locationOfAlias(context?.aliases.definition(location.name)?.item));
    open.delete(location.name);
    return meaning;
  };
  return expanded(outermost);
}

export function frameAt(position: FilePosition): Frame {
  return { ...position, author: authorOf(position.file) };
}

function frameOf(location: Location): Frame | undefined {
  if (location.kind === "file") return frameAt(location.position);
  return location.kind === "name" && location.inner.kind === "file"
    ? { ...frameAt(location.inner.position), name: location.name }
    : undefined;
}

/** Each is called from the next. */
function callChain(location: Location): Location[] {
  const chain: Location[] = [];
  for (; location.kind === "callSite"; location = location.caller) chain.push(location.callee);
  return [...chain, location];
}

class StackCollector {
  readonly names = new Set<string>();
  isCut = false;

  stacksOf(location: Location): CallStack[] {
    const frame = frameOf(location);
    if (frame) return [[frame]];
    if (location.kind === "callSite") return this.stacksOfCalls(callChain(location));
    if (location.kind === "fused") return this.limited(location.parts.flatMap((part) => this.stacksOf(part)));
    this.isCut ||= location.kind === "cut";
    if (location.kind !== "name") return [];
    this.names.add(location.name);
    return this.stacksOf(location.inner);
  }

  private stacksOfCalls(parts: readonly Location[]): CallStack[] {
    const frames = parts.map(frameOf);
    if (frames.every((frame) => frame !== undefined)) return [this.innermostFirst(frames)];
    return parts
      .map((part) => this.stacksOf(part))
      .reduce((callees, callers) =>
        callees.length === 0 || callers.length === 0
          ? [...callees, ...callers]
          : this.limited(callees.flatMap((callee) => callers.map((caller) => [...callee, ...caller]))),
      );
  }

  private innermostFirst(frames: Frame[]): CallStack {
    if (!isOutermostFirst(frames)) return frames;
    // The name on the first is the node's own.
    const { name, ...outermost } = frames[0];
    if (name !== undefined) this.names.add(name);
    return [outermost, ...frames.slice(1)].reverse();
  }

  private limited(stacks: CallStack[]): CallStack[] {
    this.isCut ||= stacks.length > MOST_STACKS;
    return stacks.slice(0, MOST_STACKS);
  }
}

/** Without a context, aliases are unknown. */
export function originOf(location: Location, context?: Aliases): Origin {
  const collector = new StackCollector();
  const stacks = collector.stacksOf(withoutAliases(location, context));
  return { names: [...collector.names], stacks, isCut: collector.isCut };
}

/** The frames that aren't a framework's, best first: the user's from the innermost out, then those of other packages. */
export function ownFrames({ stacks }: Pick<Origin, "stacks">): Frame[] {
  const frames = stacks.flat().filter(({ file, line }) => file !== "" && line > 0);
  return (["user", "package"] as const).flatMap((author) => frames.filter((frame) => frame.author === author));
}

/** The line that the user would look at first. */
export function usersFrame(origin: Pick<Origin, "stacks">): Frame | undefined {
  return ownFrames(origin)[0];
}
