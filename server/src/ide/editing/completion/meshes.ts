// In a sharding: the meshes, and the axes of the one that it is over.
import { quote, unquote } from "../../../core/strings";
import { axisWords, expectsMesh } from "../../../dialects/facts/sharding/axis-words";
import { meshWords } from "../../../dialects/facts/sharding/shardy";
import type { Item } from "../../../syntax/tree";
import { shortened } from "../../../text/wording";
import { meshesInSight, meshesMeant, meshOfOp } from "../../mesh-axes";
import { spelled } from "../../sigils";
import type { Cursor } from "../cursor";
import { distinct, MOST_NAMES, type Completions, type Proposal } from "./proposal";

function meshProposals(cursor: Cursor, item: Item): Proposal[] {
  return meshesInSight(item, cursor).map((op) => ({
    label: spelled(op.symbol!.name),
    kind: "symbol",
    detail: shortened(meshWords(meshOfOp(op, cursor.analysis)!)),
  }));
}

/** Absent where no axis belongs. */
function axisProposals(cursor: Cursor, item: Item, words: readonly string[]): Proposal[] | undefined {
  const found = axisWords([...words, '""', "}"], cursor.op?.definition);
  const here = found.at(-1);
  if (here?.at !== words.length || here.isDefinition || !["{", ","].includes(words.at(-1)!)) return undefined;
  if (cursor.brackets.at(-1)!.mark !== "{") return undefined;
  const alongside = found.slice(0, -1).filter(({ mesh }) => mesh === here.mesh);
  const inPlace = alongside
    .filter(({ isDefinition }) => isDefinition)
    .map(({ at }) => ({ name: unquote(words[at]), size: words[at + 2] }));
  const meshes = meshesMeant(here.mesh, [...cursor.before, ...cursor.after], item, cursor);
  const axes = [...inPlace, ...meshes.flatMap((op) => meshOfOp(op, cursor.analysis)?.axes ?? [])];
  // A whole axis can be used only once.
  const taken = alongside
    .filter(({ at, isDefinition }) => !isDefinition && words[at + 1] !== ":")
    .map(({ at }) => words[at]);
  const free = axes.filter(({ name }) => !taken.includes(quote(name)));
  const filterText = (name: string): string => (cursor.typed[0] === '"' ? quote(name) : name);
  return free.map(({ name, size }) => ({
    label: quote(name),
    kind: "case",
    detail: `size ${size}`,
    filterText: filterText(name),
  }));
}

export function completeInSharding(cursor: Cursor, item: Item): Completions | undefined {
  const words = cursor.before.map(({ image }) => image);
  const proposals = expectsMesh(words, cursor.op?.name)
    ? meshProposals(cursor, item)
    : axisProposals(cursor, item, words);
  return proposals && { span: cursor.word, proposals: distinct(proposals).slice(0, MOST_NAMES) };
}
