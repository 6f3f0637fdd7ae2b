import { quote } from "../../core/strings";
import { counted, shortened } from "../../text/wording";
import { realText } from "../constants/numbers";
import { table } from "../text-table";
import type { FloatStretch, Named, QuantizationReport, TensorRange } from "./report";

function nameOf({ value, op, tensor, line }: Named): string {
  const start = shortened(`${value} ${op || "argument"}`.trim());
  return `${start} (line ${line})${tensor ? ` ${shortened(quote(tensor))}` : ""}`;
}

function stretchLines({ after, ops, before }: FloatStretch): string[] {
  return [
    ...after.map((each) => `after   ${nameOf(each)}`),
    ...ops.map((each) => `  float ${nameOf(each)}${each.hasQuantizedWeights ? ", with quantized weights" : ""}`),
    ...before.map((each) => `before  ${nameOf(each)}`),
  ];
}

function tensorRow(tensor: TensorRange): string[] {
  const { min, max, storage, scales, channels, zeroPoint } = tensor;
  const scale = [...new Set(scales?.map(realText))].join(" to ");
  const perChannel = channels > 1 ? `, ${channels} scales` : "";
  return [
    realText(min),
    realText(max),
    storage,
    scale,
    scales ? String(zeroPoint ?? "many") : "",
    nameOf(tensor) + perChannel,
  ];
}

export function quantizationLines(report: QuantizationReport): string[] {
  const { unread, quantizedOps, floatOps, floatStretches, suspects, tensors } = report;
  const gaps = unread.map(({ line, message }) => `Not all could be read (line ${line}). ${message}`);
  if (tensors.length === 0)
    return [
      ...gaps,
      `No tensor is quantized or calibrated. There ${floatOps === 1 ? "is" : "are"} ${counted(floatOps, "float op")}.`,
    ];
  const stretches = floatStretches.flatMap((stretch, index) => [...(index > 0 ? [""] : []), ...stretchLines(stretch)]);
  return [
    ...gaps,
    `${counted(quantizedOps, "quantized op")}, ${counted(floatOps, "float op")}, ${counted(suspects.length, "suspect scale")}`,
    ...table(
      "Suspect scales",
      suspects.flatMap((suspect) => [[nameOf(suspect)], [`  ${suspect.message}`]]),
    ),
    ...table(
      "Ops that stayed float",
      stretches.map((line) => [line]),
    ),
    ...table("Ranges", [["min", "max", "type", "scale", "zero point", "tensor"], ...tensors.map(tensorRow)]),
  ].map((line) => line.trimEnd());
}
