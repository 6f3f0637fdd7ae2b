// The opt programs that may be on PATH.
import { readdir } from "node:fs/promises";
import { delimiter } from "node:path";
import type { Model } from "./kinds";

const UNVERSIONED = ["tf-opt", "stablehlo-opt", "mlir-opt"];
/** As Debian and LLVM's own packages name it. */
const VERSIONED = /^mlir-opt-(\d+)$/;

/** Of several versions, the one that wrote the model comes first, and then the newest. */
export async function optProgramsFor({ description }: Model): Promise<string[]> {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const names = (await Promise.all(folders.map((folder) => readdir(folder).catch(() => [])))).flat();
  const writer = /\bMLIR(\d+)/.exec(description)?.[1];
  const rankOf = (name: string): number =>
    name === `mlir-opt-${writer}` ? Infinity : Number(VERSIONED.exec(name)![1]);
  const versioned = [...new Set(names.filter((name) => VERSIONED.test(name)))];
  return [...UNVERSIONED, ...versioned.sort((left, right) => rankOf(right) - rankOf(left))];
}
