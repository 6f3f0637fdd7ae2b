// The elided views and imported models that the client has asked for, and the files that their data is in.
import { stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { DiagnosticCode } from "../../core/diagnostics";
import type { DialectRegistry } from "../../core/dialect";
import { importModel } from "../../models/import";
import { TemporaryFolder } from "../../files/temporary-folder";
import { ElidedFile, textOfPart, wholeOrParts, type Part } from "../../files/elision";
import { modelAt } from "../../models/kinds";
import { ElidedWeights } from "../../models/with-builtin";
import { readText } from "../../files/read";
import { UnreadableInput } from "../../files/unreadable";
import * as protocol from "../../protocol/views";
import { pathOf } from "../workspace-folders";
import type { ClientSettings } from "../settings";

const { MOST_CHARACTERS } = protocol;
/** Room for the comment at the top, and for line ends that the editor makes longer. */
const MOST_BELOW_TITLE = MOST_CHARACTERS - 2 ** 20;
/** Where a .tflite has more weights, they are read only for a hover. */
const MOST_BYTES_SHOWN_WHOLE = 2 ** 18;
const LIMIT = `${MOST_CHARACTERS / 2 ** 20} MiB`;

/** A stand-in names a resource that has no data. */
const CODES_OF_ELIDING: DiagnosticCode[] = ["missing-resource"];
const CODES_OF_ABSENT_FUNCTIONS: DiagnosticCode[] = ["undefined-symbol", "missing-callee", "unused-function"];

export interface FileView {
  readonly file: ElidedFile;
  readonly weights?: ElidedWeights;
  /** What to add to a line's number in the view to get its number in the file. */
  readonly lineShift: number;
}

/** The text that a source gives, which for a model lies in a temporary folder. */
interface Source {
  readonly file: ElidedFile;
  /** What never went into the text, but stayed in the model's file. */
  readonly weights?: ElidedWeights;
  readonly imported?: { readonly folder: TemporaryFolder; readonly engine: string; readonly name: string };
  /** Once it has proved too large to be shown whole. */
  parts?: readonly Part[];
}

function fileAt(uri: string): string {
  const path = pathOf(uri);
  if (path === undefined) throw new UnreadableInput(`${uri} is not a file on disk.`);
  return path;
}

function comment(text: string): string {
  return `// ${text.replace(/\p{Cc}/gu, " ")}\n`;
}

function titleOf({ imported }: Source): string {
  return imported ? comment(`${imported.name}, imported by ${imported.engine}. Read-only.`) : "";
}

async function textIfColoured(path: string): Promise<string | undefined> {
  const text = (await stat(path)).size < protocol.MOST_COLOURED_CHARACTERS ? await readText(path) : undefined;
  return text === undefined || protocol.hasLineOver(text, protocol.LONGEST_COLOURED_LINE) ? undefined : text;
}

/** TFLite's importer leaves all weights out under one name, so that `cse` would merge those of one type. */
async function numberElidedConstants(path: string): Promise<void> {
  let count = 0;
  await writeFile(
    path,
    (await readText(path)).replaceAll("<__elided__>", () => `<__elided__${count++}>`),
  );
}

export class FileViews {
  private readonly views = new Map<string, FileView & { source: Source }>();
  /** The last source that was too large, so that asking for one of its parts needn't import or index it again. */
  private divided: { uri: string; source: Source } | undefined;

  constructor(
    private readonly settings: ClientSettings,
    private readonly dialects: DialectRegistry,
  ) {}

  get(uri: string): FileView | undefined {
    return this.views.get(uri);
  }

  forget(uri: string): void {
    const source = this.views.get(uri)?.source;
    this.views.delete(uri);
    this.release(source);
  }

  elide(params: protocol.ViewParams, cancellation: AbortSignal): Promise<protocol.ViewResult> {
    return this.show(params, cancellation, async () => ({ file: new ElidedFile(fileAt(params.source)) }));
  }

  import(params: protocol.ViewParams, cancellation: AbortSignal): Promise<protocol.ViewResult> {
    return this.show(params, cancellation, () => this.imported(params, cancellation));
  }

  private release(source: Source | undefined): void {
    const isUsed = [this.divided, ...this.views.values()].some((user) => user?.source === source);
    if (!isUsed) source?.imported?.folder.remove();
  }

  private async imported({ source, locations }: protocol.ViewParams, cancellation: AbortSignal): Promise<Source> {
    const model = await modelAt(fileAt(source));
    const name = basename(model.kind === "saved-model" ? dirname(model.path) : model.path);
    const folder = new TemporaryFolder();
    const output = join(folder.path, "model.mlir");
    try {
      const weights = new ElidedWeights(model.path, MOST_BYTES_SHOWN_WHOLE);
      const request = { model, name, output, weights, dialects: this.dialects, printsLocations: locations === true };
      const outcome = await importModel(request, await this.settings.forEngines(), cancellation);
      if ("errors" in outcome) throw new UnreadableInput(outcome.errors[0].message);
      if (model.kind === "tflite" && weights.isEmpty) await numberElidedConstants(output);
      return { file: new ElidedFile(output), weights, imported: { folder, engine: outcome.value, name } };
    } catch (error) {
      folder.remove();
      throw error;
    }
  }

  private async show(
    params: protocol.ViewParams,
    cancellation: AbortSignal,
    open: () => Promise<Source>,
  ): Promise<protocol.ViewResult> {
    let source: Source | undefined;
    try {
      const known = params.part !== undefined && this.divided?.uri === params.source ? this.divided.source : undefined;
      source = known?.file.isAsRead() ? known : await open();
      return await this.contentOf(source, params, cancellation);
    } catch (error) {
      if (error instanceof UnreadableInput) return { error: error.message };
      throw error;
    } finally {
      this.release(source);
    }
  }

  private async contentOf(
    source: Source,
    params: protocol.ViewParams,
    cancellation: AbortSignal,
  ): Promise<protocol.ViewResult> {
    const { file, imported } = source;
    const title = titleOf(source);
    const plain = imported && (await textIfColoured(file.path));
    if (plain && source.weights?.isEmpty === false)
      return this.keep(params.view, source, title + plain, -1, CODES_OF_ELIDING);
    if (plain) return { text: title + plain, hiddenCodes: CODES_OF_ELIDING, engine: imported.engine };

    if (!source.parts) {
      const whole = await wholeOrParts(file, MOST_BELOW_TITLE, cancellation);
      if ("text" in whole) return this.keep(params.view, source, title + whole.text, title ? -1 : 0, CODES_OF_ELIDING);
      source.parts = whole.parts;
      const former = this.divided?.source;
      this.divided = { uri: params.source, source };
      this.release(former);
    }
    if (source.parts.length === 0) {
      return { error: `Even with its constants elided, a line of this file is past VS Code's limit of ${LIMIT}.` };
    }
    if (params.part === undefined) {
      return {
        parts: source.parts.map(({ kind, name, firstLine, lastLine }) => ({ kind, name, firstLine, lastLine })),
      };
    }
    const part = source.parts[params.part];
    if (!part) return { error: "The file has changed, and no longer has this part." };
    const { text, linesBefore, standsAlone } = await textOfPart(file, part, MOST_BELOW_TITLE, cancellation);
    const range = `Lines ${part.firstLine + 1} to ${part.lastLine + 1} of a text that is past VS Code's limit of ${LIMIT}.`;
    const shift = part.firstLine - linesBefore - (title ? 2 : 1);
    const hidden = [...CODES_OF_ELIDING, ...(part.kind === "function" ? CODES_OF_ABSENT_FUNCTIONS : [])];
    return this.keep(params.view, source, title + comment(range) + text, shift, standsAlone ? hidden : "all");
  }

  private keep(
    uri: string,
    source: Source,
    text: string,
    lineShift: number,
    hiddenCodes: protocol.ViewText["hiddenCodes"],
  ): protocol.ViewText {
    const former = this.views.get(uri)?.source;
    this.views.set(uri, { source, file: source.file, weights: source.weights, lineShift });
    this.release(former);
    return {
      text,
      hiddenCodes,
      engine: source.imported?.engine,
      isElided: source.file.hasElisions || source.weights?.isEmpty === false,
    };
  }
}
