/** The programs that some tests need. Each is `undefined` where it is missing, and its tests are skipped. */
import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

/** A Python that has PyPI's TensorFlow 2.21.0. */
export const tensorFlowPython: string | undefined = process.env.MLIR_TF_PYTHON || undefined;

/** A Python whose TensorFlow doesn't let more passes be registered, as conda-forge's 2.18.0. */
export const olderTensorFlowPython: string | undefined = process.env.MLIR_TF_OLDER_PYTHON || undefined;

/** A Python that has JAX 0.10.2 and flatbuffers, and no TensorFlow. */
export const jaxPython: string | undefined = process.env.MLIR_TF_JAX_PYTHON || undefined;

export const mlirOpt: string | undefined = process.env.MLIR_TF_MLIR_OPT || findOnPath("mlir-opt-22", "mlir-opt");

export const fileCheck: string | undefined = process.env.MLIR_TF_FILECHECK || findOnPath("FileCheck-22", "FileCheck");

export const neovim: string | undefined = process.env.MLIR_TF_NEOVIM || findOnPath("nvim");

/** VS Code, served to a browser. */
export const codeServer: string | undefined = process.env.MLIR_TF_CODE_SERVER || findOnPath("code-server");

export const chromium: string | undefined =
  process.env.MLIR_TF_CHROMIUM || findOnPath("chromium", "chromium-browser", "google-chrome");

/** Why tests will be skipped here, a sentence each. */
export const skipReasons: string[] = [
  tensorFlowPython ? "" : "Tests against TensorFlow are skipped: set MLIR_TF_PYTHON to a Python that has it.",
  olderTensorFlowPython
    ? ""
    : "Tests against TensorFlow 2.18.0 are skipped: set MLIR_TF_OLDER_PYTHON to a Python that has it.",
  jaxPython ? "" : "Tests against JAX are skipped: set MLIR_TF_JAX_PYTHON to a Python that has it.",
  mlirOpt ? "" : "Tests against mlir-opt are skipped: put it on PATH, or set MLIR_TF_MLIR_OPT.",
  fileCheck ? "" : "Tests against LLVM's FileCheck are skipped: put it on PATH, or set MLIR_TF_FILECHECK.",
  neovim ? "" : "Tests in Neovim are skipped: put nvim on PATH, or set MLIR_TF_NEOVIM.",
  codeServer ? "" : "Tests in VS Code are skipped: put code-server on PATH, or set MLIR_TF_CODE_SERVER.",
  chromium ? "" : "Tests in VS Code are skipped: put chromium on PATH, or set MLIR_TF_CHROMIUM.",
].filter(Boolean);
