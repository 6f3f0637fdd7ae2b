import type { Listing } from "./listing";
import { bracketEnd, isTrailingLocation, replaceTokens } from "./scanning";

const LOCATION = /"| loc\(/g;
const LOCATION_ALIAS = /^#loc\d* = loc\(.*\n?/gm;

/** Engines call their input `"-"`, and fuse a place in it into each location of the author's. */
export function withoutInputPlaces(text: string): string {
  return text.replace(/(?<=fused\[)"-":\d+:\d+, /g, "").replace(/"-":\d+:\d+/g, "unknown");
}

/** Takes away the locations of ops and arguments. */
export function withoutLocations(text: string): string {
  return replaceTokens(text, LOCATION, (_, start) =>
    isTrailingLocation(text, start + 1) ? ["", bracketEnd(text, start, "(", ")")] : undefined,
  );
}

/** The engine's own text, for a result that can't be matched. It keeps its locations only if the author wrote some. */
export function withoutInputLocations(output: string, author: Listing): string {
  if (author.entries.some(({ location }) => location)) return withoutInputPlaces(output);
  const text = withoutLocations(output);
  const withoutAliases = text.replace(LOCATION_ALIAS, "");
  return withoutAliases.includes("#loc") ? text : withoutAliases;
}
