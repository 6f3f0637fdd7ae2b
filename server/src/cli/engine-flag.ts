// The engines that --engine and --python ask for.
import { version } from "../../../package.json";
import { dialects } from "./dialects";
import { BUILTIN_ENGINE } from "../engines/builtin";
import { BuiltinEngine } from "../engines/builtin-engine";
import { NEVER_CANCELLED } from "../engines/cancellation";
import type { Engine, EngineListener } from "../engines/engine";
import { AUTO_ENGINE, Engines } from "../engines/engines";
import type { EngineSettings } from "../engines/programs";
import { onThisThread } from "../previews/tasks";
import { UsageError, type Flags } from "./arguments";
import { tell } from "./messages";

export const ENGINE_FLAGS = ["engine", "python"];
export const builtinEngine: Engine = new BuiltinEngine(onThisThread(dialects), version);

export const TO_STANDARD_ERROR: EngineListener = {
  progress(title, done) {
    if (!process.stderr.isTTY) return;
    process.stderr.write(`${title}…`);
    void done.then(() => process.stderr.write("\r\x1b[K"));
  },
  notice: tell,
};

/** Starting a Python takes seconds, so one that nobody named is looked for only when the built-in passes won't do. */
export function prefersBuiltin(flags: Flags): boolean {
  const engine = flags.get("engine") ?? AUTO_ENGINE;
  return engine === BUILTIN_ENGINE || (engine === AUTO_ENGINE && !flags.get("python") && !process.env.MLIR_TF_PYTHON);
}

export function engineSettings(flags: Flags): EngineSettings {
  const limit = flags.get("time-limit");
  if (limit !== undefined && !(Number(limit) > 0)) {
    throw new UsageError(`--time-limit is a number of seconds, not '${limit}'.`);
  }
  return {
    engine: flags.get("engine"),
    python: flags.get("python"),
    mayStartPrograms: true,
    timeLimitSeconds: limit === undefined ? undefined : Number(limit),
  };
}

/** Their runs need no cancelling: Ctrl+C ends the process, and its children with it. */
export async function withEngines<T>(settings: EngineSettings, use: (engines: Engines) => Promise<T>): Promise<T> {
  const engines = new Engines(settings, builtinEngine, TO_STANDARD_ERROR, dialects);
  try {
    return await use(engines);
  } finally {
    engines.dispose();
  }
}

export async function chosenEngine(engines: Engines, pipeline: string, text?: string): Promise<Engine> {
  const chosen = await engines.choose(pipeline, NEVER_CANCELLED, { text });
  if ("errors" in chosen) throw new UsageError(chosen.errors[0].message);
  return chosen.value;
}
