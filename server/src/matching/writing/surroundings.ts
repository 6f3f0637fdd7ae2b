// What stands around ops in the written result: comments, aliases and resources.
import type { Body, Entry, Listing } from "../listing";

const DIALECT_RESOURCES = "dialect_resources";

/** Each of the author's ops with the op of the result that gets its comments. Of copies, the one that stayed. */
export function heirsIn(result: Listing): Map<Entry, Entry> {
  const heirs = new Map<Entry, Entry>();
  const hasStayed = ({ source, parent }: Entry): boolean => source!.parent === parent?.source;
  for (const entry of result.entries) {
    const written = entry.source?.source;
    const rival = written && heirs.get(written);
    if (written && (!rival || (hasStayed(entry) && !hasStayed(rival)))) heirs.set(written, entry);
  }
  return heirs;
}

/** The whole lines of a gap, each after its line break. Nothing if they are blank. */
export function commentsIn(gap: string): string {
  const comments = gap.trimEnd();
  return comments === "" || /^\r?\n/.test(comments) ? comments : `\n${comments}`;
}

/** The comments of ops that have gone, by the next op that is still there. The last ones are under the body itself. */
export function orphanedComments(
  written: Body,
  body: Body,
  heirs: ReadonlyMap<Entry, Entry>,
  except?: Entry,
): Map<Entry | Body, string> {
  const comments = new Map<Entry | Body, string>();
  let pending = "";
  for (const entry of written.entries) {
    const heir = heirs.get(entry);
    if (!heir && entry !== except) pending += commentsIn(entry.lead);
    else if (pending && heir?.body === body) {
      comments.set(heir, pending);
      pending = "";
    }
  }
  return comments.set(body, pending);
}

/** An alias between two functions must still come before its uses, and stay at the top level. */
export function keepsTopLevelOrder(author: Listing, result: Listing, heirs: ReadonlyMap<Entry, Entry>): boolean {
  const kept = author.root.bodies[0].entries.flatMap((entry) => heirs.get(entry) ?? []);
  return (
    kept.every(
      (heir, index) => heir.parent === result.root && (index === 0 || kept[index - 1].span.start < heir.span.start),
    ) && result.entries.every(({ source, scope }) => !source || source.scope === scope.source)
  );
}

/** The author's resources that are out of date, and the engine's to write in their place. */
export function changedResources(
  author: Listing,
  baseline: Listing,
  result: Listing,
): { stale: string[]; fresh: readonly string[] } {
  const linesOf = ({ resources }: Listing): string[] => resources.flatMap((text) => text.split(/,?\n/));
  const known = new Set(linesOf(baseline));
  if (linesOf(result).every((line) => known.has(line))) return { stale: [], fresh: [] };
  return { stale: author.resources.filter((text) => text.includes(DIALECT_RESOURCES)), fresh: result.resources };
}
