import type { FeatureFactory } from "../feature";
import { codeLenses } from "../passes/lenses";
import { servePassRequests } from "../passes/pass-requests";

export const passes: FeatureFactory = (host) => {
  const { engines, options } = host;
  servePassRequests(host);
  return {
    capabilities: options.previewCommand ? { codeLensProvider: {} } : {},
    codeLenses: (document) => codeLenses(document, options.pipelineCommands === true),
    dispose: () => engines.dispose(),
  };
};
