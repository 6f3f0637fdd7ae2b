// The licences of the libraries that ended up in the bundles.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(?:licen[cs]e|notice|copying|third-?party-?notices)/i;
const RULE = `\n\n${"=".repeat(80)}\n\n`;

const SCHEMA = JSON.parse(readFileSync(new URL("../server/src/tflite/schema.json", import.meta.url), "utf8"));

function noticeOf(folder) {
  const { name, version, license, repository } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => LEGAL_FILE.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file to pass on.`);
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").replaceAll("\r\n", "\n").trim());
  return [`${name} ${version} (${license})\nSource: ${repository?.url ?? repository}`, ...texts].join("\n\n");
}

/** The paths in esbuild's metafiles are relative to `root`. */
export function noticesFor(metafiles, root) {
  const inputs = metafiles.flatMap(({ outputs }) =>
    Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs)),
  );
  const folders = new Set(inputs.flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []));
  const notices = new Set([...folders].map((folder) => noticeOf(resolve(root, folder))).sort());
  return `${["mlir-tf bundles these libraries, each under its own licence.", ...notices, `The tables of the .tflite format\n\n${SCHEMA.credit}`].join(RULE)}\n`;
}
