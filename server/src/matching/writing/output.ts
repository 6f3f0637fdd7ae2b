import { requireMemory } from "../../text/limits";
import type { Span } from "../../text/span";

/** A text as it is written, with the origin of each line. */
export class Output {
  readonly origins: (Span | undefined)[] = [undefined];
  private readonly chunks: string[] = [];

  get line(): number {
    return this.origins.length - 1;
  }

  /** `origin` is for the lines that the text begins. */
  add(text: string, origin?: Span): void {
    requireMemory();
    this.chunks.push(text);
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.origins.push(origin);
  }

  /** Of several ops on a line, the first has it. */
  claimLine(origin: Span | undefined): void {
    this.origins[this.line] ??= origin;
  }

  /** Adds a text that may yet be replaced, by one that is given as many lines. */
  reserve(likely: string, origin: Span | undefined): (text: string) => void {
    const index = this.chunks.length;
    this.add(likely, origin);
    return (text) => {
      if (text !== likely) this.chunks[index] = text.replace(/\/\/.*|[\r\n]/g, "") + likely.replace(/[^\r\n]/g, "");
    };
  }

  toString(): string {
    return this.chunks.join("");
  }
}
