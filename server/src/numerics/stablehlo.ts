// Compares the results of two StableHLO modules, which python/xla_runs.py runs.
import { hasTensorFlowDialects } from "../dialects/texts/jax";
import { JAX } from "../engines/packages/package";
import { counted } from "../text/wording";
import { figuresOf, worstError, type Difference } from "./difference";
import { percent, type Report, type Row } from "./report";
import { inputsNote, NotCompared, runBoth, type Conditions, type Runtime, type Sampling } from "./runtime";

const XLA: Runtime = { name: "xla", packages: [JAX] };
const STRING_OR_COMMENT = /"[^"\n]*"|\/\/.*/g;
const RESOURCE = /dense_resource<([\w$.-]+)>/g;
const RESOURCE_DATA = /([\w$.-]{1,500})"?: *"0x/g;
/** It holds an address in the process that lowered it. */
const CALLBACK = /\bxla_(?:ffi_)?(?:partitioned_)?python_\w+_callback/;
/** Rounding may cost a third of a type's digits. */
const DIGITS_KEPT = 2 / 3;

export interface NamedText {
  /** What messages call it. */
  readonly name: string;
  readonly text: string;
}

interface Result {
  readonly op: string;
  /** Of its element type. Zero for integers. */
  readonly epsilon: number;
  readonly difference: Difference;
}

interface Answer extends Sampling {
  readonly devices: number;
  readonly results: readonly Result[];
}

function lacksData(text: string): boolean {
  if (!text.includes("dense_resource<")) return false;
  const sections = text.slice(text.includes("{-#") ? text.indexOf("{-#") : text.length).replace(/"0x\w+/g, '"0x');
  const known = new Set(Array.from(sections.matchAll(RESOURCE_DATA), ([, name]) => name));
  return [...text.replace(STRING_OR_COMMENT, "").matchAll(RESOURCE)].some(([, name]) => !known.has(name));
}

function requireRunnable({ name, text }: NamedText): void {
  if (hasTensorFlowDialects(text)) {
    throw new NotCompared(`${name} has TensorFlow's or TFLite's ops. Of MLIR text, only StableHLO can be run.`);
  }
  if (lacksData(text)) {
    throw new NotCompared(`${name} has elided constants, so it can't be run. Print it with all its data.`);
  }
  if (CALLBACK.test(text))
    throw new NotCompared(`${name} calls back into the Python that made it, so only that can run it.`);
}

function verdictOn(results: readonly Result[], rows: readonly Row[]): Pick<Report, "verdict" | "isAlarming"> {
  const changed = rows.filter(({ relativeError }, position) => {
    const { epsilon, difference } = results[position];
    return difference.shapes || (difference.unequal > 0 && (relativeError ?? Infinity) >= epsilon ** DIGITS_KEPT);
  });
  if (changed.length > 0) {
    const [{ name, relativeError, remark }] = changed;
    const how = relativeError === null ? remark : `off by ${percent(relativeError)}`;
    const count = rows.length > 1 ? ` in ${changed.length} of ${rows.length}` : "";
    return { verdict: `The results differ${count}. In ${name}: ${how}.`, isAlarming: true };
  }
  if (results.every(({ difference }) => difference.notFiniteAlike === difference.elements)) {
    return { verdict: "Neither gives a finite number on these inputs, so they tell nothing.", isAlarming: true };
  }
  const verdict = results.every(({ difference }) => difference.unequal === 0)
    ? "The results are equal on these inputs."
    : `The results differ by at most ${percent(worstError(rows))} on these inputs, as rounding may.`;
  return { verdict, isAlarming: false };
}

/** Runs the function of that name, without its `@`. By default that is `main`, or else the only public one. */
export async function compareStablehlo(
  files: readonly NamedText[],
  conditions: Conditions,
  functionName?: string,
): Promise<Report> {
  files.forEach(requireRunnable);
  const { engine, answer } = await runBoth<Answer>(XLA, { files, function: functionName }, conditions);
  const { results, devices } = answer;
  if (results.length === 0) throw new NotCompared("The function has no results to compare.");
  const rows = results.map(({ op, difference }, position) => ({
    name: `result ${position}`,
    op,
    ...figuresOf(difference),
  }));
  const notes = [inputsNote(conditions, answer, "of floats from -1 to 1 and integers from 0 to 7")];
  if (devices > 1)
    notes.push(`The CPU stood in for ${counted(devices, "device")}, and XLA chose how data moves between them.`);
  if (results.some(({ difference }) => difference.notFiniteAlike > 0)) {
    notes.push("Some elements are NaN or infinite in both, and count as equal.");
  }
  return { engine, rows, ...verdictOn(results, rows), notes };
}
