export type FieldValue = number | string | boolean | readonly FieldValue[] | Fields;

/** The parameters of a dialect's attribute or type, under the names that the dialect gives them. */
export interface Fields {
  readonly [name: string]: FieldValue | undefined;
}
