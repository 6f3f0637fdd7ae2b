import { shortened } from "../../text/wording";
import { amount, bytesText } from "../constants/size";
import { flopsText } from "../cost/op-cost";
import type { CostSummary, NamedCost } from "../cost/summary";
import { table } from "../text-table";
import type { Count, Summary } from "./summary";

const MOST_COST_ROWS = 20;

const numeral = (count: number): string => count.toLocaleString("en-US");

function countRows(counts: readonly Count[]): string[][] {
  return counts.map(({ name, count }) => [numeral(count), shortened(name) || "(no device)"]);
}

/** It has no table for what the text doesn't show, such as scopes where there are no locations. */
function costTables(cost: CostSummary): string[] {
  const times = (runs: number): string =>
    runs === 1 ? "" : runs === 0 ? ", never run" : `, run ${numeral(runs)} times`;
  const costTable = <Entry extends NamedCost>(
    by: string,
    entries: Entry[],
    rest: (entry: Entry) => string,
  ): string[] => {
    const costly = entries.filter(({ flops }) => flops > 0);
    const rows = costly
      .slice(0, MOST_COST_ROWS)
      .map((entry) => [flopsText(entry.flops), bytesText(entry.peakBytes), shortened(entry.name) + rest(entry)]);
    if (costly.length > rows.length) rows.push(["", "", `and ${numeral(costly.length - rows.length)} more`]);
    return rows.length > 0 ? table(`Cost and peak memory by ${by}`, rows) : [];
  };
  const costliest = cost.costliest.map(({ name, op, flops, runs, line }) => [
    flopsText(flops),
    `${shortened(`${name} ${op}`.trim())} (line ${line})${times(runs)}`,
  ]);
  const uncounted = cost.uncounted.map(({ op, why, count, line }) => [
    numeral(count),
    `${shortened(op)} (line ${line}), ${why}`,
  ]);
  return [
    ...(costliest.length > 0 ? table("Costliest ops", costliest) : []),
    ...costTable("function", cost.costByFunction, ({ line, runs }) => ` (line ${line})${times(runs)}`),
    ...costTable("kind of op", cost.costByKind, () => ""),
    ...costTable("name scope", cost.costByScope, () => ""),
    ...(uncounted.length > 0 ? table("Not counted in full", uncounted) : []),
  ];
}

function deviceTable({ onEachDevice, weights, peakBytes }: Summary): string[] {
  if (!onEachDevice) return [];
  const { devices, argumentBytes, wholeArgumentBytes, shardedValues, values } = onEachDevice;
  const row = (own: number, whole: number, what: string): string[] => [bytesText(own), "of", bytesText(whole), what];
  return [
    ...table(`On each device${devices > 1 ? `, of ${numeral(devices)}` : ""}`, [
      row(argumentBytes, wholeArgumentBytes, "arguments"),
      row(onEachDevice.weightBytes, weights.bytes, "weights"),
      row(onEachDevice.peakBytes, peakBytes, "at the peak"),
    ]),
    `  Shardings are written for ${numeral(shardedValues)} of ${amount(values, "value")}. The others count as replicated, so whole on each device.`,
  ];
}

export function summaryLines(summary: Summary): string[] {
  const { unread, functions, ops, opsByKind, opsByDevice, weights, entryFunctions } = summary;
  const unsized = weights.unsized > 0 ? `, ${numeral(weights.unsized)} of unknown size` : "";
  const variables = weights.variables > 0 ? ` and ${amount(weights.variables, "variable")}` : "";
  const short = summary.uncounted.reduce((sum, { count }) => sum + count, 0);
  const caveat = short > 0 ? `, with ${amount(short, "op")} not counted in full` : "";
  return [
    ...unread.map(({ line, message }) => `Not all is counted. Line ${line}: ${message}`),
    `${amount(ops, "op")} in ${amount(functions, "function")}`,
    `${bytesText(weights.bytes)} of weights in ${amount(weights.constants, "constant")}${variables}${unsized}`,
    `${short > 0 ? "At least " : ""}${flopsText(summary.flops)} and ${bytesText(summary.peakBytes)} at the peak${caveat}`,
    ...table(
      "Entry functions",
      entryFunctions.flatMap(({ name, type, reasons, line }) => [
        [`${name} (line ${line}): ${shortened(reasons.join(", "))}`],
        [`  ${shortened(type)}`],
      ]),
    ),
    ...deviceTable(summary),
    ...costTables(summary),
    ...table("Ops by device", countRows(opsByDevice)),
    ...table(
      "Weights by element type",
      weights.byElementType.map(({ name, count, bytes }) => [
        bytesText(bytes),
        amount(count, "tensor"),
        shortened(name),
      ]),
    ),
    ...table(
      "Largest weights",
      weights.largest.map(({ name, type, bytes, line }) => [
        bytesText(bytes),
        `${shortened(name)} (line ${line}): ${shortened(type)}`,
      ]),
    ),
    ...table("Ops by kind", countRows(opsByKind)),
  ];
}
