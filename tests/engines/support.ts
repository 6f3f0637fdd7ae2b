import { readdirSync, readFileSync } from "node:fs";
import { afterAll } from "vitest";
import { BuiltinEngine } from "../../server/src/engines/builtin-engine";
import type { Outcome } from "../../server/src/engines/engine";
import { Engines } from "../../server/src/engines/engines";
import type { EngineSettings } from "../../server/src/engines/programs";
import { dialects } from "../support/dialects";
import { ON_THIS_THREAD } from "../previews/support";

export const NEVER = new AbortController().signal;
/** Starting TensorFlow on a busy machine takes a while. */
export const SLOW = { timeout: 180_000 };

const made: Engines[] = [];
afterAll(() => made.forEach((engines) => engines.dispose()));

export function valueOf<T>(outcome: Outcome<T>): T {
  if ("errors" in outcome) throw new Error(outcome.errors.map(({ message }) => message).join("\n"));
  return outcome.value;
}

export function enginesWith(settings: Partial<EngineSettings>) {
  const notices: string[] = [];
  const progress: string[] = [];
  const engines = new Engines(
    { mayStartPrograms: true, ...settings },
    new BuiltinEngine(ON_THIS_THREAD, "1.0"),
    {
      notice: (message) => notices.push(message),
      progress: (title) => progress.push(title),
    },
    dialects,
  );
  made.push(engines);
  const choose = async (pipeline: string) => valueOf(await engines.choose(pipeline, NEVER));
  const run = async (text: string, pipeline: string, omitsLocations = true, signal = NEVER) =>
    (await choose(pipeline)).run({ text, pipeline, omitsLocations }, signal);
  return {
    engines,
    notices,
    progress,
    choose,
    run,
    output: async (text: string, pipeline: string) => valueOf(await run(text, pipeline)).text,
    located: async (text: string, pipeline: string) => valueOf(await run(text, pipeline, false)).text,
    /** Each as `the text from its place to the end of that line: message`. */
    async errors(text: string, pipeline: string) {
      const outcome = await run(text, pipeline);
      const lineAt = (start: number) => `${text.slice(start).split("\n")[0]}: `;
      return "errors" in outcome
        ? outcome.errors.map(({ span, message }) => (span ? lineAt(span.start) : "") + message)
        : [];
    },
  };
}

/** `LINE:COLUMN` in the input of the first op of a name in an output with locations. */
export function placeOf(output: string, opName: string): string | undefined {
  const line = output.split("\n").find((candidate) => candidate.includes(opName))!;
  const expand = (text: string): string =>
    text.replace(/#loc\d*/g, (alias) => expand(new RegExp(`^${alias} = (.*)`, "m").exec(output)![1]));
  return /"-":(\d+:\d+)/.exec(expand(line))?.[1];
}

/** The state and parent of a process, on Linux. */
function statusOf(pid: number | string): string[] {
  try {
    return readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ", 2);
  } catch {
    return [];
  }
}

export function isRunning(pid: number): boolean {
  return (statusOf(pid)[0] ?? "Z") !== "Z";
}

function isWatcher(pid: number): boolean {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8").includes("mlir-tf-watch");
  } catch {
    return true;
  }
}

/** Without the shells that watch them. */
export function childrenOf(parent: number): number[] {
  const pids = readdirSync("/proc").map(Number).filter(Boolean);
  return pids.filter((pid) => statusOf(pid)[1] === String(parent) && isRunning(pid) && !isWatcher(pid));
}

/** A text for each real pass that the docs promise, with a part of what it gives. */
export const CORE_PASSES = readFileSync(new URL("core-passes.mlir", import.meta.url), "utf8")
  .split("// -----\n")
  .flatMap((text) =>
    [...text.matchAll(/PASS: (.*)\n\/\/ GIVES: (.*)/g)].map(([, pass, gives]) => ({ pass, gives, text })),
  );
