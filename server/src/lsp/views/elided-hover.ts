import type * as lsp from "vscode-languageserver/node";
import { bytesText } from "../../ide/constants/size";
import { describeBriefly, describeElided, standInAt, type StandIn } from "../../ide/elided-hover";
import type { MlirDocument } from "../../ide/mlir-document";
import { toMarkup, type Description } from "../../ide/reading/markup";
import { toRange } from "../convert";
import type { FileView } from "./file-views";

/** Hex must be read whole, since its length tells its layout. Of anything else the start is enough. */
const MOST_HEX = 256 * 2 ** 20;
const MOST_OTHER = 4 * 2 ** 20;
const IS_HEX = /^(?:\w+<\s*)?"0x|^sparse/;
const HAS_CHANGED = "The file has changed on disk since this view was made. Run “MLIR: Reload View” to see its data.";

/** Data that a view has left on disk. */
interface Absent {
  readonly isString: boolean;
  /** Of its text. */
  readonly characters: number;
  readonly size: string;
  read(most: number): Promise<string | undefined>;
}

function absentData({ file, weights }: FileView, { keys }: StandIn, line: number): Absent | undefined {
  const bytes = weights?.sizeOf(keys[0]);
  if (weights && bytes !== undefined) {
    const read = (most: number): Promise<string | undefined> => weights.readBack(keys[0], most);
    return { isString: keys[0].startsWith('"'), characters: 2 * bytes, size: bytesText(bytes), read };
  }
  const elision = keys.map((key) => file.elisionOf(key, line)).find(Boolean);
  if (!elision) return undefined;
  const characters = elision.end - elision.start;
  const read = (most: number): Promise<string | undefined> => file.readBack(elision, most);
  return { isString: elision.kind === "string", characters, size: `${bytesText(characters)} of text`, read };
}

export async function elidedHover(
  view: FileView,
  content: MlirDocument,
  offset: number,
  readsMarkdown: boolean,
): Promise<lsp.Hover | undefined> {
  const standIn = standInAt(content, offset);
  const absent = standIn && absentData(view, standIn, content.buffer.positionAt(offset).line + view.lineShift);
  if (!standIn || !absent) return undefined;

  let data = await absent.read(MOST_OTHER);
  const isHex = IS_HEX.test(data ?? "");
  const isUsable = !absent.isString && (!isHex || absent.characters <= MOST_HEX);
  if (isHex && isUsable && data!.length >= MOST_OTHER) data = await absent.read(Infinity);
  const description: Description =
    data === undefined
      ? { code: standIn.keys[0], details: [{ lines: [[HAS_CHANGED]] }] }
      : (isUsable && describeElided(content, standIn, data)) || describeBriefly(data, absent.size);
  return { contents: toMarkup(description, readsMarkdown), range: toRange(content.buffer, standIn.span) };
}
