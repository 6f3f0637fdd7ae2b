// Rename, for values, blocks, symbols, aliases, resources and axes. It refuses whatever would change the IR.
import { isRunWhole } from "../../../analysis/across-sections";
import type { AnalyzedDocument } from "../../../analysis/analyzed-document";
import type { NameIndex } from "../../../analysis/name-index";
import type { Definition } from "../../../syntax/tree";
import type { Span } from "../../../text/span";
import { shortened } from "../../../text/wording";
import type { TextEdit } from "../../fixes/fix";
import { axisAt } from "../../mesh-axes";
import { nameAt, targetOf, type Named, type Target } from "../../names";
import { PlacedSection } from "../../placed-section";
import { isNumberedValue, spelled } from "../../sigils";
import { renameAxis } from "./axes";
import { readNewName, RenameRefusal } from "./new-name";
import { Renaming, usesNamed, type UseIn } from "./renaming";
import { realDefinition, renameSymbol } from "./symbols";
import { renameValue } from "./values";

export { RenameRefusal };

export interface RenameSubject {
  readonly span: Span;
  /** The name with its sigil, as a start for the new one. */
  readonly placeholder: string;
}

/** One piece of text may define an argument in several regions, and a companion such as `%x.ctl` besides. */
function definedTogether(definition: Definition): readonly Definition[] {
  const { item, holder, offset } = definition;
  const isOwnArgument = item.kind === "op" && holder !== item.region;
  return isOwnArgument ? item.arguments.filter((argument) => argument.offset === offset) : [definition];
}

function requireTarget(document: AnalyzedDocument, offset: number): Target {
  const written = nameAt(document, offset);
  if (!written)
    throw new RenameRefusal("Only a value, a block, a symbol, an alias, a resource or a mesh's axis can be renamed.");
  const { name } = written.place;
  const target = targetOf(written);
  if (!target) throw new RenameRefusal(`${shortened(spelled(name))} can't be renamed, since it is not defined here.`);
  if (target.kind === "attributeAlias" && target.alias.prettyLocations)
    throw new RenameRefusal(`${shortened(name)} is not written as loc(…), so only its name marks it as a location.`);
  const { length } = target.definition;
  if (target.kind === "value" && name.length > length)
    throw new RenameRefusal(`${shortened(name)} takes its name from ${shortened(name.slice(0, length))}. Rename that.`);
  return target;
}

/** A block, an alias or a resource. It is seen throughout what holds it, and nowhere else. */
function renameFlat(renaming: Renaming, { kind, definition }: Named, index: NameIndex): void {
  const { oldName, newName } = renaming;
  const { item, holder } = definition;
  const usesInSight = (name: string): UseIn[] =>
    usesNamed(name, index.get(name)?.users).filter((use) => kind !== "block" || use.item.region === holder);
  const [rival] = index.get(newName)?.heldBy(holder) ?? [];
  if (rival) renaming.refuseCollision(rival);
  const [captured] = usesInSight(newName);
  if (captured) renaming.refuseCapture(captured);

  renaming.replace(renaming.section.spanOf(item, definition));
  // Of two with one name, the uses belong to the first.
  if (index.get(oldName)!.heldBy(holder)[0] !== definition) return;
  for (const { item, use } of usesInSight(oldName)) renaming.replace(renaming.section.spanOf(item, use));
}

/** In a test that is read whole, a section that lacks a symbol or an alias takes it from another. */
function renameInOtherSection(renaming: Renaming, { kind, definition }: Named): void {
  const { oldName, newName } = renaming;
  const { analysis } = renaming.section;
  const index = kind === "symbol" ? analysis.names.symbols : analysis.names.aliases;
  const isOutermost = ({ item }: Definition): boolean => !item.region.owner;
  if (!isOutermost(definition)) return;
  const rival = index.get(newName)?.definitions.find(isOutermost);
  if (rival) renaming.refuseCollision(rival);
  const [captured] = index.get(newName)?.definitions.length ? [] : usesNamed(newName, index.get(newName)?.users);
  if (captured) renaming.refuseCapture(captured);
  const record = index.get(oldName);
  if (record?.definitions.length !== 0) return;
  for (const { item, use } of usesNamed(oldName, record.users)) renaming.replace(renaming.section.spanOf(item, use));
}

/** Throws a `RenameRefusal` where there is nothing to rename. */
export function prepareRename(document: AnalyzedDocument, offset: number): RenameSubject {
  const axis = axisAt(document, offset);
  if (axis) return { span: axis.span, placeholder: axis.section.textOf(axis.span) };
  const { kind, section, item, place } = requireTarget(document, offset);
  const { start, end } = section.spanOf(item, place);
  return { span: { start, end: kind === "value" ? start + place.name.length : end }, placeholder: spelled(place.name) };
}

/** In the order of the text. Throws a `RenameRefusal` for an invalid name or a collision. */
export function rename(document: AnalyzedDocument, offset: number, typed: string): TextEdit[] {
  const axis = axisAt(document, offset);
  if (axis) return renameAxis(axis, typed);
  const target = requireTarget(document, offset);
  const { kind, definition, section: own } = target;
  const { name, item } = definition;
  const newName = readNewName(kind, typed);
  if (newName === name) return [];
  const edits = new Map<number, TextEdit>();
  const renamingIn = (section: PlacedSection, suffix: string = ""): Renaming =>
    new Renaming(section, name + suffix, newName + suffix, edits);

  const { names } = own.analysis;
  switch (kind) {
    case "value":
      for (const each of definedTogether(definition)) {
        const suffix = each.name.slice(name.length);
        if (suffix && isNumberedValue(newName))
          throw new RenameRefusal(
            `${shortened(name)} needs a name that isn't a number, since it also names ${shortened(each.name)}.`,
          );
        renameValue(renamingIn(own, suffix), each);
      }
      break;
    case "block":
      renameFlat(renamingIn(own), target, names.scopeOf(item.region).blocks);
      break;
    default:
      if (kind === "symbol") renameSymbol(renamingIn(own), realDefinition(names.symbols, definition));
      else renameFlat(renamingIn(own), target, names.aliases);
      for (const section of isRunWhole(document.buffer) ? PlacedSection.all(document) : []) {
        if (section.start !== own.start) renameInOtherSection(renamingIn(section), target);
      }
  }
  return [...edits.values()].sort((left, right) => left.span.start - right.span.start);
}
