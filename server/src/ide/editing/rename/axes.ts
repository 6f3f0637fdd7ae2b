// Renames an axis in its mesh, and in all that is sharded over that mesh.
import { AnalyzedDocument } from "../../../analysis/analyzed-document";
import { quote } from "../../../core/strings";
import { shortened } from "../../../text/wording";
import type { TextEdit } from "../../fixes/fix";
import { axisDefinition, axisOccurrences, definedBeside, type WrittenAxis } from "../../mesh-axes";
import type { PlacedSection } from "../../placed-section";
import { readNewString, RenameRefusal } from "./new-name";

/** The lines of a section that have an error once the edits are made, counted from 0. */
function faultyLines(section: PlacedSection, edits: readonly TextEdit[]): Set<number> {
  const pieces = edits.map(
    ({ span, text }, at) => section.textOf({ start: edits[at - 1]?.span.end ?? section.start, end: span.start }) + text,
  );
  const rest = section.textOf({ start: edits.at(-1)?.span.end ?? section.start, end: section.end });
  const changed = new AnalyzedDocument(pieces.join("") + rest, section.document.dialects);
  const errors = changed.diagnostics().filter(({ severity }) => severity === "error");
  return new Set(errors.map(({ span }) => changed.buffer.positionAt(span.start).line));
}

export function renameAxis(axis: WrittenAxis, typed: string): TextEdit[] {
  const { section, name } = axis;
  const newName = readNewString("an axis", typed);
  if (newName === name) return [];
  const refuse = (reason: string): never => {
    throw new RenameRefusal(`Can't rename ${shortened(quote(name))} to ${shortened(quote(newName))}: ${reason}.`);
  };
  if (!axisDefinition(axis)) refuse("its mesh doesn't spell it out");
  if (definedBeside(axis).some((other) => other.name === newName)) refuse("the mesh has an axis of that name");
  const edits = axisOccurrences(axis).map(({ span }) => ({ span, text: quote(newName) }));
  // Some ops need two meshes to have the same axes.
  const faulty = [...faultyLines(section, edits)];
  const known = faulty.length > 0 ? faultyLines(section, []) : undefined;
  const broken = faulty.find((line) => !known!.has(line));
  if (broken === undefined) return edits;
  const line = section.buffer.positionAt(section.start).line + broken + 1;
  return refuse(`line ${line} would then have an error, since it needs another mesh to agree with this one`);
}
