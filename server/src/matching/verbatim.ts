import { LooseText } from "../syntax/loose-text";
import type { Listing } from "./listing";

const ENDING_LOCATION = / loc\((?:#\w+|"-":\d+:\d+)\)$/gm;
const LOCATION_ALIAS = /^#loc\d* = loc\(.*\n?/gm;

/** What engines call their input in a location. */
export const INPUT_NAME = "-";

/** Engines fuse a place in their input into each location of the author's. */
export function withoutInputPlaces(text: string): string {
  return text.replace(/(?<=fused\[)"-":\d+:\d+, /g, "").replace(/"-":\d+:\d+/g, "unknown");
}

/** Takes away the locations of ops and arguments. */
export function withoutLocations(text: string): string {
  let [kept, from] = ["", 0];
  for (const { start, end } of new LooseText(text).trailingLocations()) {
    if (text[start - 1] !== " ") continue;
    kept += text.slice(from, start - 1);
    from = end;
  }
  return kept + text.slice(from);
}

/**
 * A print without the short locations that end its lines, and those by where they stood in the rest. The parser keeps
 * an op packed only if it has none, which takes a quarter of the memory.
 */
export function withLocationsAside(printed: string): { rest: string; locations: Map<number, string> } {
  const locations = new Map<number, string>();
  let removed = 0;
  const rest = printed.replace(ENDING_LOCATION, (location, at: number) => {
    locations.set(at - removed, location);
    removed += location.length;
    return "";
  });
  return { rest, locations };
}

/** The engine's own text, for a result that can't be matched. It keeps its locations only if the author wrote some. */
export function withoutInputLocations(output: string, author: Listing): string {
  if (author.entries.some(({ location }) => location)) return withoutInputPlaces(output);
  const text = withoutLocations(output);
  const withoutAliases = text.replace(LOCATION_ALIAS, "");
  return withoutAliases.includes("#loc") ? text : withoutAliases;
}
