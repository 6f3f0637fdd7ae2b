// How compilers name their dumps.
import { CONVERTER_FILE } from "../text/log-lines";

export const CONVERTER_START = /(?:^|\.)before_all\.mlir$/;
export const CONVERTER_CRASH = "tfl_mlir_crash_repro.mlir";
/** `0004_mlir_bridge_Canonicalizer_before.mlir` */
export const BRIDGE_FILE = /^(\d{4,})_.*?mlir_bridge_(.+?)_(before|after)(?:_\d+)?\.mlir$/;
/** `unknown_graph.0015.bridge_phase2.after_LegalizeTF.mlir`, where each graph has a counter. */
export const GRAPH_FILE = /^(.*?)\.(\d{4,})\.[^.]+\.(?:(before|after)_(?=[^a-z]|mlir))?(.+)\.mlir$/;
/** `2_0_cse.mlir`, with a counter for each op from the outermost in. */
export const TREE_FILE = /^((?:(?:0|[1-9]\d*)_)+).*\.mlir$/;
/** `jax_ir0003_jit_step_compile.mlir`, with the program and the stage. */
export const JAX_FILE = /^jax_ir(\d+)_(.*?)_(compile|export|verification|before_refine_polymorphic_shapes)\.mlir$/;
/** A path: `module_0003.jit_step/module.mlir` is what XLA was given, and `shardy/module_0003.jit_step/` has the steps. */
export const XLA_FILE =
  /^(.*?)(?:[\\/]shardy)?[\\/](?:\d+\.)?module_(\d+)\.([^\\/]+)[\\/](?:module|(\d+)\.([^\\/]+))\.mlir$/;
export const REPRODUCER = /crash_repro/;
export const SNAPSHOT_BEFORE = /(?:^|[_.])before(?:[_.]|$)/;
export const SNAPSHOT_AFTER = /(?:^|[_.])after(?:[_.]|$)/;

/** Whether the file is one of many that TensorFlow writes, and says little alone. */
export function isOfSeries(name: string): boolean {
  return [CONVERTER_FILE, BRIDGE_FILE, GRAPH_FILE].some((pattern) => pattern.test(name));
}
