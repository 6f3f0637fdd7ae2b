import { createHash } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Outcome } from "../../engines/engine";
import { TemporaryFolder } from "../../files/temporary-folder";
import { isBytecode } from "../../files/read";
import type { HeldModule } from "../../ide/navigation/held-module";
import type { ClientSettings } from "../settings";

/** The extension's manifest marks the files in such a folder as read-only. */
const FOLDER_PREFIX = "mlir-tf-held-";
const READ_ONLY = 0o400;

/** Gives the modules that attributes hold a file each, since that is what every editor can open. */
export class HeldModuleFiles {
  private folder: TemporaryFolder | undefined;

  constructor(private readonly settings: ClientSettings) {}

  async pathOf(module: HeldModule, cancellation: AbortSignal): Promise<Outcome<string>> {
    const digest = createHash("sha256").update(module.bytes).digest("hex").slice(0, 12);
    const name = `${module.opName.replace(/[^\w.]/g, "_").slice(-60)}-${digest}.mlir`;
    const known = this.folder && join(this.folder.path, name);
    if (known && existsSync(known)) return { value: known };
    const content = await this.contentOf(module, cancellation);
    if ("errors" in content) return content;
    if (this.folder && !existsSync(this.folder.path)) this.dispose();
    const path = join((this.folder ??= new TemporaryFolder(FOLDER_PREFIX)).path, name);
    // Another request may have got there while the engine ran.
    if (!existsSync(path)) writeFileSync(path, content.value, { mode: READ_ONLY });
    return { value: path };
  }

  dispose(): void {
    this.folder?.remove();
    this.folder = undefined;
  }

  private async contentOf({ bytes }: HeldModule, cancellation: AbortSignal): Promise<Outcome<Uint8Array | string>> {
    if (!isBytecode(Buffer.from(bytes.subarray(0, 16)))) return { value: bytes };
    const { bytecodeAsText } = await import("../../models/import");
    const outcome = await bytecodeAsText(bytes, await this.settings.forEngines(), cancellation);
    if ("errors" in outcome) return outcome;
    return { value: `// Printed from bytecode by ${outcome.value.engine}.\n${outcome.value.text}` };
  }
}
