// Python's TensorFlow parses only a few dialects, and loads more once a pipeline starts whose passes depend on them.
// Text in those travels in a carrier, which a pass of that pipeline unpacks.
import { unpacking } from "../../dialects/texts/passthrough";

interface Loader {
  readonly dialects: readonly string[];
  /** Each depends on the dialects. The first that this TensorFlow has is used. */
  readonly passes: readonly string[];
}

/** For `tf`, `tf_device` and `tf_executor`, in which passes build ops without saying so. */
const TF_LOADERS: readonly Loader[] = [
  "tf-functional-control-flow-to-regions",
  "tf-legalize-hlo",
  "tf-device-cluster-formation",
  "tf-executor-break-up-islands",
].map((pass) => ({ dialects: [], passes: [pass] }));
const LOADERS: readonly Loader[] = [
  { dialects: ["mhlo"], passes: ["xla-legalize-tf-communication", "stablehlo-legalize-to-hlo"] },
  { dialects: ["tfl"], passes: ["tfl-legalize-tf", "tfl-legalize-hlo"] },
  { dialects: ["quantfork"], passes: ["quant-import-stats"] },
  { dialects: ["quantization"], passes: ["quant-prepare-quantize"] },
  { dialects: ["tensor", "affine", "complex"], passes: ["tf-functional-control-flow-to-cfg"] },
  { dialects: ["scf", "ub"], passes: ["lift-cf-to-scf"] },
  { dialects: ["linalg"], passes: ["linalg-inline-scalar-operands"] },
  { dialects: ["memref"], passes: ["optimize-allocation-liveness"] },
  { dialects: ["math"], passes: ["math-uplift-to-fma"] },
  { dialects: ["vector"], passes: ["lower-vector-mask"] },
  { dialects: ["tosa"], passes: ["tosa-infer-shapes"] },
  { dialects: ["sdy"], passes: ["xla-sdy-stablehlo-import-pipeline"] },
];

export const NEEDS_DIALECT =
  /unregistered dialect|Dialect `[\w$]+' not found|custom op '.*' is unknown|dialect is not registered/;
/** What a worker leaves in its log when it dies of that. PyPI's build has no check for it, and only crashes. */
export const BUILDS_IN_UNLOADED_DIALECT =
  /isn't (?:known|registered) in this MLIRContext|dialect was likely not loaded|^Segmentation fault$/m;

/** A nest on an op that doesn't exist. Its passes never run, but their dialects are loaded. */
function loading(loaders: readonly Loader[], has: (pass: string) => boolean): string {
  const passes = loaders.flatMap((loader) => loader.passes.find(has) ?? []);
  return passes.length > 0 ? `mlir_tf.nothing(${passes.map((pass) => `any(${pass})`).join(",")})` : "";
}

/** Without this, some passes fail on text that has no op of the dialect that they make. */
export function loadingTf(has: (pass: string) => boolean): string {
  return loading(TF_LOADERS, has);
}

export function loadingAll(has: (pass: string) => boolean): string {
  return loading([...TF_LOADERS, ...LOADERS], has);
}

export function loadingThoseIn(text: string, has: (pass: string) => boolean): string {
  const isUsed = (dialect: string): boolean => text.includes(`${dialect}.`) || text.includes(`#${dialect}<`);
  return loading([...TF_LOADERS, ...LOADERS.filter(({ dialects }) => dialects.some(isUsed))], has);
}

/** Errors in the carried text come out only if a pass fails. This one does, on a function with no graph. */
export const UNPACKING_ALOUD = `${unpacking("")},tf-executor-break-up-islands`;

export function withoutCarrierErrors(printed: string): string {
  return printed.split(/^.*error: .*could not parse attached MLIR module/m, 1)[0];
}
