/** A Python package that has MLIR inside. */
export interface Package {
  /** Its engine's name, and what pip and the scripts call it. */
  readonly name: string;
  readonly title: string;
}

export const TENSORFLOW: Package = { name: "tensorflow", title: "TensorFlow" };
export const JAX: Package = { name: "jax", title: "JAX" };
export const LITERT: Package = { name: "ai-edge-litert", title: "LiteRT" };
