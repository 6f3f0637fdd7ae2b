// JAX registers these passes, but not the extensions of dialects through which they work. They succeed, and do nothing.

const UNDONE: ReadonlyMap<string, string> = new Map([
  ["inline", "inlines no call"],
  ["sroa", "splits no buffer"],
  ["generate-runtime-verification", "adds no check"],
  ["loop-invariant-subset-hoisting", "hoists nothing"],
]);

/** Absent for a pass that works. */
export function whyIdleInJax(pass: string): string | undefined {
  const undone = UNDONE.get(pass);
  return (
    undone && `JAX's '${pass}' ${undone}, because its Python package leaves out a part of MLIR that the pass needs.`
  );
}

/** Also for a pass in the options of another, as `composite-fixed-point-pass` takes them. */
export function whyPipelineIsIdle(pipeline: string): string | undefined {
  return (pipeline.match(/[\w-]+/g) ?? []).map(whyIdleInJax).find(Boolean);
}
