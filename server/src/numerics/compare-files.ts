import { extname } from "node:path";
import { headOf, readText, STANDARD_INPUT } from "../files/read";
import { unreadable } from "../files/unreadable";
import { isTflite, modelAt } from "../models/kinds";
import type { Report } from "./report";
import { NotCompared, type Conditions } from "./runtime";
import { compareStablehlo } from "./stablehlo";
import { compareTflite } from "./tflite";

const EXPECTED = "Compare two .tflite files, or two StableHLO modules as text.";

async function isTfliteFile(path: string): Promise<boolean> {
  if (path === STANDARD_INPUT) return false;
  const head = await headOf(path).catch((error: unknown) => Promise.reject(unreadable(path, error)));
  // What only has the name gets the reason why it is none.
  return extname(path).toLowerCase() === ".tflite" ? (await modelAt(path)).kind === "tflite" : isTflite(head);
}

/** Runs both. Rejects with an `UnreadableInput`, or on a cancel. */
export async function compareFiles(a: string, b: string, conditions: Conditions): Promise<Report> {
  const [isFirst, isSecond] = [await isTfliteFile(a), await isTfliteFile(b)];
  if (isFirst !== isSecond) throw new NotCompared(`Only ${isFirst ? a : b} is a TFLite model. ${EXPECTED}`);
  if (isFirst) return compareTflite([a, b], conditions);
  return compareStablehlo(
    [
      { name: a, text: await readText(a) },
      { name: b, text: await readText(b) },
    ],
    conditions,
  );
}
