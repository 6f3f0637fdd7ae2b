// Which strings among an op's tokens name the axes of a mesh. It goes by tokens, so it serves text that is being typed.
import { dialectOf } from "../../../core/dialect";
import type { OpDefinition } from "../../../core/op";
import { AXES, AXES_BY_DIMENSION, MANUAL_AXES, MOVES } from "../../sdy/attributes";
import { MESH_OP } from "../../sdy/written";

/** `at` is the position of the mesh's `@name`, or of the start of a mesh that is written in place. */
export type MeshInWords =
  | { readonly kind: "named" | "inline"; readonly at: number }
  /** That of the op, which defines it, or that of the op's shardings. */
  | { readonly kind: "defined" | "implied" };

export interface AxisWord {
  readonly at: number;
  readonly mesh: MeshInWords;
  readonly isDefinition: boolean;
}

interface Open {
  readonly mark: string;
  /** Of the axes within. */
  readonly mesh?: MeshInWords;
  readonly defines?: boolean;
}

const BARE_LISTS = [AXES, AXES_BY_DIMENSION, MANUAL_AXES, MOVES].map(({ name }) => name);
const OF_THE_OP = ["#sdy", "#sdy.propagation_edges", "#stablehlo.axis_ref"];
const IMPLIED: MeshInWords = { kind: "implied" };
const DEFINED: MeshInWords = { kind: "defined" };

function opened(words: readonly string[], at: number, outer: Open, isMeshOp: boolean): Open {
  const [before, mark, next = ""] = [words[at - 1], words[at], words[at + 1]];
  if (mark !== "<") return { ...outer, mark };
  if (next[0] === "@" && words[at + 2] === "," && words[at + 3] === "[")
    return { mark, mesh: { kind: "named", at: at + 1 } };
  if (next === "mesh" && words[at + 2] === "<") return { mark, mesh: { kind: "inline", at } };
  if (before === "mesh") return { mark, mesh: outer.mesh, defines: true };
  if (before === "#sdy.mesh" || (isMeshOp && before === "="))
    return { mark, mesh: isMeshOp ? DEFINED : { kind: "inline", at }, defines: true };
  return { mark, mesh: OF_THE_OP.includes(before) ? IMPLIED : undefined };
}

/** `words` are the tokens of an op, or of an alias, without its regions. */
export function axisWords(words: readonly string[], op: OpDefinition | undefined): AxisWord[] {
  const isMeshOp = op?.name === MESH_OP;
  const hasBareList = op?.attributes?.some(({ dialectName = "" }) => BARE_LISTS.includes(dialectName));
  const open: Open[] = [{ mark: "" }];
  const meshAt = (at: number): MeshInWords | undefined => {
    const { mark, mesh } = open.at(-1)!;
    if (mesh) return mesh;
    // JAX repeats a mesh's axes in the attribute `stablehlo.mesh`.
    if (isMeshOp && words[at - 2] === "name" && words[at - 1] === "=") return DEFINED;
    return hasBareList && mark === "{" && words[at - 1] !== "=" && words[at + 1] !== "=" ? IMPLIED : undefined;
  };
  return words.flatMap((word, at) => {
    if (/^[([{<]$/.test(word)) open.push(opened(words, at, open.at(-1)!, isMeshOp));
    else if (/^[)\]}>]$/.test(word) && open.length > 1) open.pop();
    const mesh = word[0] === '"' ? meshAt(at) : undefined;
    return mesh ? { at, mesh, isDefinition: open.at(-1)!.defines === true } : [];
  });
}

/** Whether a sharding starts at the end of these tokens, so that its mesh comes next. */
export function expectsMesh(words: readonly string[], opName: string = ""): boolean {
  const [outer, before, mark] = [words.at(-4), words.at(-2), words.at(-1)];
  if (mark !== "<" || before === undefined) return false;
  if (before === "#sdy.sharding" || (before === "[" && outer === "#sdy.sharding_per_value")) return true;
  if (before === ",")
    return words.at(-3) === ">" && (dialectOf(opName) === "sdy" || words.includes("#sdy.sharding_per_value"));
  return dialectOf(opName) === "sdy" && opName !== MESH_OP && /^[=[%]/.test(before);
}

/** A quick test, before an op's tokens are scanned. */
export function mayNameAxes(opName: string, attributeNames: Iterable<string>): boolean {
  return [opName, ...attributeNames].some((name) => dialectOf(name) === "sdy");
}
