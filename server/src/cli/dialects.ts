import type { Dialects } from "../core/lints";
import { createDialects } from "../dialects/registry";

/** What each command hands down. */
export const dialects: Dialects = createDialects();
