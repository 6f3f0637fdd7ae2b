// What the settings say about the programs that may be started.
import { statSync } from "node:fs";
import { join } from "node:path";
import { programPath } from "./external/environment";

export interface EngineSettings {
  /** `auto` (the default), `builtin`, `tensorflow`, `jax`, or the path of an opt program. */
  readonly engine?: string;
  /** The Python that has TensorFlow or JAX, or its environment's folder. When it or MLIR_TF_PYTHON is given, no other is tried. */
  readonly python?: string;
  /** Tried before the Pythons on PATH. */
  readonly pythonFallbacks?: readonly string[];
  readonly optPaths?: readonly string[];
  readonly mayStartPrograms: boolean;
  /** Only for a pipeline that the user typed for one run. Otherwise a pass writes only in a private folder. */
  readonly mayWriteFiles?: boolean;
  readonly timeLimitSeconds?: number;
}

const DEFAULT_TIME_LIMIT_SECONDS = 120;
// A longer delay overflows Node's timers, which then fire at once.
const LONGEST_TIME_LIMIT_SECONDS = 2_000_000;
// On Windows `python3` is mostly a link to the Store, and python.org's installer puts only the launcher `py` on PATH.
const PYTHONS_ON_PATH = process.platform === "win32" ? ["python", "py"] : ["python3", "python"];
const PYTHONS_IN_A_FOLDER = ["bin/python", "bin/python3", "Scripts/python.exe", "python.exe", "python", "python3"];

export function timeLimitOf({ timeLimitSeconds: given = 0 }: EngineSettings): number {
  return given > 0 ? Math.min(given, LONGEST_TIME_LIMIT_SECONDS) : DEFAULT_TIME_LIMIT_SECONDS;
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function namedPython({ python }: EngineSettings): string | undefined {
  const named = python || process.env.MLIR_TF_PYTHON;
  if (!named || PYTHONS_ON_PATH.includes(named)) return named || undefined;
  return PYTHONS_IN_A_FOLDER.map((name) => programPath(join(programPath(named), name))).find(isFile) ?? named;
}

/** In the order in which they are tried. */
export function pythonsOf(settings: EngineSettings): string[] {
  const named = namedPython(settings);
  return named ? [named] : [...new Set([...(settings.pythonFallbacks ?? []).filter(Boolean), ...PYTHONS_ON_PATH])];
}
