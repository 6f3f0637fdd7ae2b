import { runBuiltin as runIn } from "../../server/src/engines/builtin";
import type { EngineJob } from "../../server/src/engines/engine";
import { onThisThread } from "../../server/src/previews/tasks";
import { dialects } from "../support/dialects";

export const ON_THIS_THREAD = onThisThread(dialects);

export const runBuiltin = (job: EngineJob) => runIn(job, dialects);
