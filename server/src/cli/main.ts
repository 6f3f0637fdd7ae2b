import { version } from "../../../package.json";
import { UnreadableInput } from "../files/unreadable";
import { PastLimit } from "../text/limits";
import { didYouMean, nearMiss } from "../text/wording";
import { UsageError } from "./arguments";
import { COMMANDS, helpText } from "./commands";
import { refuseBeforeHeapIsFull } from "../files/heap";
import { tell } from "./messages";
import { print } from "./output";

async function main(all: string[]): Promise<number> {
  if (all.length === 0) {
    process.stderr.write(helpText());
    return 2;
  }
  const [name, ...words] = all;
  const isCommand = (word: string): boolean => Object.hasOwn(COMMANDS, word);
  const asksHelp = name === "help" || all.some((word) => /^(-h|--?help)$/.test(word));
  if (asksHelp || /^--?version$/.test(name)) {
    await print(asksHelp ? helpText(all.slice(0, 2).find(isCommand)) : `${version}\n`);
    return 0;
  }
  if (isCommand(name)) return COMMANDS[name].run(words);
  throw new UsageError(
    `There is no command '${name}'.${didYouMean(nearMiss(name, Object.keys(COMMANDS)))} See mlir-tf --help.`,
  );
}

// There is nowhere left to say why.
process.stderr.on("error", (error: NodeJS.ErrnoException) => error.code === "EPIPE" || process.exit(2));

refuseBeforeHeapIsFull();
main(process.argv.slice(2)).then(
  (status) => (process.exitCode = status),
  (error: unknown) => {
    const isOfTheSystem = error instanceof Error && "syscall" in error;
    const isForeseen =
      isOfTheSystem || error instanceof UsageError || error instanceof UnreadableInput || error instanceof PastLimit;
    if (!isForeseen && process.env.MLIR_TF_DEBUG) throw error;
    tell(isForeseen ? error.message : `This is a bug in mlir-tf: ${String(error)}. MLIR_TF_DEBUG=1 shows where.`);
    process.exitCode = 2;
  },
);
