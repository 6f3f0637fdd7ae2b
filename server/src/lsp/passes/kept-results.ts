import { randomUUID } from "node:crypto";
import type { Comparison } from "../../matching/comparison";
import type { OpenDocuments } from "../open-documents";
import type { Snapshot } from "./snapshot";

const MOST_REQUESTS = 8;

export interface KeptResult {
  readonly snapshot: Snapshot;
  readonly comparison: Comparison;
  /** What the passes ran on: the section, or the result of the step before. */
  readonly input: Comparison | undefined;
}

/** The latest results, so that what is applied or looked into is what the user saw, with no second run. */
export class KeptResults {
  /** Oldest first. */
  private readonly bySnapshot = new Map<Snapshot, Map<string, KeptResult>>();

  constructor(private readonly documents: OpenDocuments) {}

  keep(result: KeptResult): string {
    const id = randomUUID();
    this.bySnapshot.set(result.snapshot, (this.bySnapshot.get(result.snapshot) ?? new Map()).set(id, result));
    this.dropOld();
    return id;
  }

  /** Absent once its document has changed. */
  get(id: string): KeptResult | undefined {
    this.dropOld();
    return [...this.bySnapshot.values()].find((results) => results.has(id))?.get(id);
  }

  private dropOld(): void {
    const isStale = ({ document, version }: Snapshot): boolean =>
      this.documents.get(document.uri) !== document || document.version !== version;
    const snapshots = [...this.bySnapshot.keys()];
    const kept = snapshots.filter((snapshot) => !isStale(snapshot)).slice(-MOST_REQUESTS);
    for (const snapshot of snapshots) if (!kept.includes(snapshot)) this.bySnapshot.delete(snapshot);
  }
}
