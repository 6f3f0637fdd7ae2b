import type { ShardingLabel } from "../../ide/propagated";
import { propagate, RESHARDING_PIPELINE } from "../../previews/propagation";
import type { Range } from "../../protocol/requests";
import { SHARDINGS_REQUEST, type ShardingsResult } from "../../protocol/shardings";
import type { FeatureFactory } from "../feature";
import { subjectRequests } from "../passes/pass-requests";

export const shardings: FeatureFactory = ({ connection, documents, engines }) => {
  subjectRequests(connection, documents)(SHARDINGS_REQUEST, async (snapshot, _, signal): Promise<ShardingsResult> => {
    const { text } = snapshot.subject;
    const chosen = await engines.choose(RESHARDING_PIPELINE, signal, { text });
    const outcome = "value" in chosen ? await propagate(chosen.value, text, engines.runner, signal) : chosen;
    const engine = "value" in chosen ? chosen.value : undefined;
    const found = "value" in outcome ? outcome.value : undefined;
    const ranged = <T extends ShardingLabel>({ span, ...rest }: T): Omit<T, "span"> & { range: Range } => ({
      range: snapshot.rangeOf(span),
      ...rest,
    });
    return {
      version: snapshot.version,
      engine: engine?.name ?? "none",
      engineVersion: (await engine?.version()) ?? "",
      errors: snapshot.errorsOf("errors" in outcome ? outcome.errors : []),
      shardings: found?.shardings.map(ranged) ?? [],
      reshards: found?.reshards.map(ranged) ?? [],
      note: found?.note,
    };
  });
  return {};
};
