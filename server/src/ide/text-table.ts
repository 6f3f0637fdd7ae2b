/** Figures go to the right of their columns, and the last column is free text. */
export function table(heading: string, rows: readonly (readonly string[])[]): string[] {
  const widthOf = (column: number): number => rows.reduce((most, row) => Math.max(most, row[column].length), 0);
  const widths = (rows[0] ?? []).slice(0, -1).map((_, column) => widthOf(column));
  const lines = rows.map((row) => `  ${row.map((cell, column) => cell.padStart(widths[column] ?? 0)).join("  ")}`);
  return ["", heading, ...(lines.length > 0 ? lines : ["  none"])];
}
