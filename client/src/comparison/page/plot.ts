// A bar for each row, on a logarithmic scale. Lengths are in per cent, so the plot follows the panel's size.
import { percent, type Row } from "../../../../server/src/protocol/report";

const LEFT = 11;
const TOP = 6;
const BOTTOM = 96;
const MOST_DECADES = 6;
/** So that two results don't make two slabs. */
const LEAST_SLOTS = 12;

function shape(parent: Element, tag: string, kind: string, lengths: Record<string, number>): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.setAttribute("class", kind);
  for (const [name, value] of Object.entries(lengths)) element.setAttribute(name, `${value}%`);
  return parent.appendChild(element);
}

/** The powers of ten at both ends. 100% is always on the scale, so that small errors look small. */
function decadesOf(rows: readonly Row[]): [number, number] {
  const errors = rows.flatMap(({ relativeError, channelError }) => [relativeError || 1, channelError || 1]);
  const powers = errors.map(Math.log10).sort((left, right) => left - right);
  const high = Math.min(2, Math.ceil(Math.max(0, powers.at(-1)!)));
  return [Math.max(high - MOST_DECADES, Math.min(-2, Math.floor(powers[0]))), high];
}

/** Gives each row's column. */
export function drawPlot(plot: Element, rows: readonly Row[]): SVGElement[] {
  const [low, high] = decadesOf(rows);
  const yOf = (error: number): number =>
    BOTTOM - (BOTTOM - TOP) * Math.max(0, Math.min(1, (Math.log10(error) - low) / (high - low)));
  plot.replaceChildren();
  for (let power = low; power <= high; power++) {
    const y = yOf(10 ** power);
    shape(plot, "line", "grid", { x1: LEFT, x2: 100, y1: y, y2: y });
    shape(plot, "text", "tick", { x: LEFT - 1, y }).textContent = percent(10 ** power);
  }
  const slot = (100 - LEFT) / Math.max(LEAST_SLOTS, rows.length);
  return rows.map(({ name, op, relativeError, channelError, isJump }, position) => {
    const [x, width] = [LEFT + slot * (position + 0.1), slot * 0.8];
    const column = shape(plot, "g", isJump ? "column jump" : "column", {});
    shape(column, "title", "", {}).textContent = `${op}: ${percent(relativeError)}\n${name}`;
    shape(column, "rect", "slot", { x: LEFT + slot * position, width: slot, y: 0, height: 100 });
    const y = yOf(relativeError ?? Infinity);
    shape(column, "rect", relativeError === null ? "bar unknown" : "bar", { x, width, y, height: BOTTOM - y });
    if (channelError) {
      shape(column, "line", "channel", { x1: x, x2: x + width, y1: yOf(channelError), y2: yOf(channelError) });
    }
    return column;
  });
}
