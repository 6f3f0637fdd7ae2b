import { Catalog } from "../../server/src/dialects/catalog";
import { shippedData } from "../../server/src/dialects/catalog/entries";
import { createDialects } from "../../server/src/dialects/registry";

export const catalog = new Catalog(shippedData);
export const dialects = createDialects(catalog);
