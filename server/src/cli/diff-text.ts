import type { Comparison, OpCount } from "../matching/comparison";
import type { DiffLine } from "../text/diff";
import { printable } from "./messages";

const STYLES: Readonly<Record<DiffLine["kind"], { prefix: string; colour: number }>> = {
  same: { prefix: " ", colour: 0 },
  added: { prefix: "+", colour: 32 },
  removed: { prefix: "-", colour: 31 },
  gap: { prefix: "@@ ", colour: 36 },
};

function tally(label: string, counts: readonly OpCount[]): string {
  if (counts.length === 0) return "";
  return `// ${label}: ${printable(counts.map(({ name, count }) => `${count} ${name}`).join(", "))}\n`;
}

export function diffText(
  { lines, added, removed }: Pick<Comparison, "lines" | "added" | "removed">,
  title: string,
  isPrinted: boolean = true,
): string {
  if (lines.length === 0) return `// ${title}: no change\n`;
  const hasColours = isPrinted && process.stdout.isTTY && process.stdout.hasColors();
  const printed = lines.map(({ kind, text }) => {
    const { prefix, colour } = STYLES[kind];
    return hasColours ? `\x1b[${colour}m${prefix}${printable(text)}\x1b[0m\n` : `${prefix}${text}\n`;
  });
  return `// ${title}\n${tally("added", added)}${tally("removed", removed)}${printed.join("")}`;
}
