// What a user should know of a run that succeeded, and that nothing in its result shows.
import { ELIDED_DATA } from "../core/attributes";
import { passesIn, readPipeline } from "../passes/pipeline-text";
import { BUILTIN_ENGINE } from "../engines/builtin";
import type { Engine, EngineJob } from "../engines/engine";

const INFERS_SHAPES = /^tf-(?:shape-inference|standard-pipeline)$/;
const HAS_PRODUCER = /^(?![ \t]*\/\/).*tf\.versions"?\s*=\s*\{[^}]*\bproducer\b/m;
const OF_THE_QUANTIZER = /^(?:quant|(?:tf-)?stablehlo)-.*quantize/;
/** It got this name in the release that gave the quantizer a dialect of its own. */
const OF_THE_NEW_QUANTIZER = "tf-stablehlo-quantize";

/** The built-in engine refuses in place of this. */
export function elidedDataWarning(engine: Engine, text: string, result: string): string | undefined {
  const [before, after] = [text, result].map((each) => each.match(ELIDED_DATA)?.length ?? 0);
  return engine.name !== BUILTIN_ENGINE && after > 0 && after < before
    ? "The compiler takes elided constants of one type for equal, so it may have merged some that differ in the model."
    : undefined;
}

/** Why a pass that the engine has run left the text alone. */
export async function whyIdle(engine: Engine, { text, pipeline }: EngineJob): Promise<string | undefined> {
  const names = passesIn(readPipeline(pipeline)).map(({ name }) => name);
  if (names.some((name) => INFERS_SHAPES.test(name)) && !(text.includes("tf.versions") && HAS_PRODUCER.test(text))) {
    return (
      "TensorFlow infers no shapes in a module without tf.versions. " +
      "Put the functions in: module attributes {tf.versions = {producer = 1987 : i32}} { … }"
    );
  }
  if (!names.some((name) => OF_THE_QUANTIZER.test(name)) || !text.includes('"quantfork.')) return undefined;
  const isNew = (await engine.passes()).some(({ name, sameAs }) => name === OF_THE_NEW_QUANTIZER && !sameAs);
  return isNew
    ? "This TensorFlow's quantizer passes over quantfork ops. It reads them under the name quantization, as in quantization.stats."
    : undefined;
}
