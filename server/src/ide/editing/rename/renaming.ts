import type { Definition, Item, Place } from "../../../syntax/tree";
import type { Span } from "../../../text/span";
import { shortened } from "../../../text/wording";
import type { TextEdit } from "../../fixes/fix";
import { usesOf, type Use } from "../../names";
import type { PlacedSection } from "../../placed-section";
import { spelled, takesDashes } from "../../sigils";
import { RenameRefusal } from "./new-name";

/** What goes on a name that stands right before it. */
const NAME_PART = /[\w$.-]/;
const WORD_PART = /[\w$.]/;

export interface UseIn<U extends Use = Use> {
  readonly item: Item;
  readonly use: U;
}

export function usesNamed(name: string, users: readonly Item[] = []): UseIn[] {
  return [...new Set(users)].flatMap((item) => usesOf(item).flatMap((use) => (use.name === name ? { item, use } : [])));
}

/** One name's change within one section: the edits so far, and the ways to refuse. */
export class Renaming {
  constructor(
    readonly section: PlacedSection,
    readonly oldName: string,
    readonly newName: string,
    /** By where each starts, since one piece of text can be a definition and a use at once. */
    private readonly edits: Map<number, TextEdit>,
  ) {}

  replace(span: Span, text: string = spelled(this.newName)): void {
    // `%0` ends at its last digit, and `@"f"` at its quote, whatever follows.
    const follower = this.section.buffer.slice(span.end, span.end + 1);
    const runsOn = !text.endsWith('"') && (takesDashes(text) ? NAME_PART : WORD_PART).test(follower);
    this.edits.set(span.start, { span, text: runsOn ? `${text} ` : text });
  }

  refuseCollision(other: Definition, where: string = ""): never {
    return this.refuse(`it is already defined on line ${this.lineOf(other.item, other)}${where}`);
  }

  refuseCapture({ item, use }: { item: Item; use: Place }): never {
    return this.refuse(`line ${this.lineOf(item, use)} already uses that name, and would then refer to this one`);
  }

  refuseLoss({ item, use }: UseIn, other: Definition): never {
    const [useLine, otherLine] = [this.lineOf(item, use), this.lineOf(other.item, other)];
    return this.refuse(`its use on line ${useLine} would then refer to the one on line ${otherLine}`);
  }

  refuseAsOpName(op: Item): never {
    return this.refuse(`the op on line ${this.section.lineOf(op)} calls it by its own name, and can't have that one`);
  }

  private lineOf(item: Item, place: Place): number {
    return this.section.lineOf(item, place.offset);
  }

  private refuse(reason: string): never {
    const [from, to] = [this.oldName, this.newName].map((name) => shortened(spelled(name)));
    throw new RenameRefusal(`Can't rename ${from} to ${to}: ${reason}.`);
  }
}
