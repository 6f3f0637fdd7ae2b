// When the author's text may stand for an op of the result. A preview's truth rests on this file: the engine must have
// printed the op as it printed the author's, and each name in the text must have one value to stand for.
import { isBareTerminator } from "../authorship";
import { subtree, type Entry, type Value } from "../listing";

/** Each of the author's values with the result's value in its place. Absent if one has none, or two. */
function replacements(now: readonly Value[], before: readonly Value[]): Map<Value, Value> | undefined {
  const values = new Map<Value, Value>();
  for (const [index, { source }] of before.entries()) {
    if (!source || (values.get(source) ?? now[index]) !== now[index]) return undefined;
    values.set(source, now[index]);
  }
  return values;
}

function endsWithTerminator(entries: readonly Entry[]): boolean {
  return entries.at(-1)?.op?.definition?.isTerminator === true;
}

/** What custom syntax leaves out of a region, the generic form must say. */
function omitsMore(entry: Entry, source: Entry): boolean {
  return entry.bodies.some(({ entries }, index) => {
    const before = source.bodies[index].entries;
    return (entries.length === 0 && before.length > 0) || (endsWithTerminator(before) && !endsWithTerminator(entries));
  });
}

/** If the author's text fits around the op's regions: the values to write for the names that it uses, in order. */
export function operandsInAuthorsText(entry: Entry): readonly Value[] | undefined {
  const { source } = entry;
  const written = source?.source;
  if (!written || !source.fitsSource || source.shape !== entry.shape) return undefined;
  if (written.op?.form === "generic" && entry.op?.form !== "generic" && omitsMore(entry, source)) return undefined;
  if (
    written.uses.length === source.uses.length &&
    source.uses.every((value, index) => value.source === written.uses[index])
  )
    return entry.uses;
  const values = replacements(entry.uses, source.uses);
  return written.uses.every((value) => values?.has(value)) && values?.size === new Set(written.uses).size
    ? written.uses.map((value) => values.get(value)!)
    : undefined;
}

/** If the op is unchanged with all inside it: the values to write for those that the author's text takes from outside. */
export function operandsInWholeText(entry: Entry): ReadonlyMap<Value, Value> | undefined {
  const { source } = entry;
  if (!source?.source || source.shape !== entry.shape) return undefined;
  const [now, before, written] = [entry, source, source.source].map((top) => subtree(top));
  const sizes = ({ bodies }: Entry): string => bodies.map(({ entries }) => entries.length).join();
  const isAlike = (inner: Entry, index: number): boolean =>
    inner.shape === before[index].shape && sizes(inner) === sizes(before[index]);
  if (now.length !== before.length || !now.every(isAlike)) return undefined;

  const definedIn = (entries: Entry[]): Value[] =>
    entries.flatMap((inner, index) => inner.bindings.concat(index > 0 ? inner.results : []));
  const ownNow = definedIn(now);
  const own = new Map(definedIn(before).map((value, index) => [value, ownNow[index]]));
  const [usesNow, usesBefore] = [now, before].map((entries) => entries.flatMap(({ uses }) => uses));
  const isOwnNow = new Set(ownNow);
  if (!usesNow.every((value, index) => own.get(usesBefore[index]) === (isOwnNow.has(value) ? value : undefined)))
    return undefined;
  const values = replacements(
    usesNow.filter((value) => !isOwnNow.has(value)),
    usesBefore.filter((value) => !own.has(value)),
  );
  const isOwnWritten = new Set(definedIn(written));
  return written.every(({ uses }) => uses.every((value) => isOwnWritten.has(value) || values?.has(value)))
    ? values
    : undefined;
}

/** In a region whose surroundings are the author's: a terminator that the engine prints and the author left out. */
export function isImpliedTerminator(entry: Entry): boolean {
  const { source, parent, body } = entry;
  const region = parent!.bodies.indexOf(body!);
  const printed = parent!.source!.bodies[region].entries.at(-1);
  return entry === body!.entries.at(-1) && !source?.source && !printed?.source && printed?.shape === entry.shape;
}

/** Likewise: a terminator that the author wrote and the engine leaves out. */
export function unprintedTerminator(entry: Entry, region: number): Entry | undefined {
  const [now, before, written] = [entry, entry.source!, entry.source!.source!].map(
    ({ bodies }) => bodies[region].entries,
  );
  const last = written.at(-1);
  return written.length > before.length && isBareTerminator(last) && !endsWithTerminator(now) ? last : undefined;
}
