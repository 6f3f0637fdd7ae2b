// Says why no Python gave a package, and what to do.
import { inWords } from "../../text/wording";
import { EngineUnavailable } from "../engine";
import type { Package } from "./package";

const WHERE_IT_IS_NAMED = "the setting mlir-tf.pythonPath, --python or MLIR_TF_PYTHON";
export const ENDED_WHILE_LOADING = "it ended while loading";
const NOT_INSTALLED = /No module named '?(?:tensorflow|jax)'?\.?$/;
const EXCEPTION = /^\w*(?:Error|Exception): /;
const BINDINGS_MOVED = /^BindingsMovedError: (.*)/s;
const TESTED_JAX = "0.10.2";

export interface Absence {
  readonly program: string;
  /** A few words, or the exception of Python's import. */
  readonly reason: string;
}

/** The package is there, and fails. */
export function isBroken({ reason }: Absence): boolean {
  return !NOT_INSTALLED.test(reason) && (reason === ENDED_WHILE_LOADING || EXCEPTION.test(reason));
}

function titles(packages: readonly Package[]): string[] {
  return packages.map(({ title }) => title);
}

function pipCommands(packages: readonly Package[]): string {
  return inWords(
    packages.map(({ name }) => `'pip install ${name}'`),
    "or",
  );
}

/** For one Python. Of several packages, it has none. */
export function whyNotIn(packages: readonly Package[], absence: Absence): string {
  const { program, reason } = absence;
  const cause = reason.replace(/\.$/, "");
  const cure = (command: string): string =>
    `Run ${command} in its environment, or name another Python in ${WHERE_IT_IS_NAMED}.`;
  const moved = BINDINGS_MOVED.exec(cause);
  if (moved) {
    const fault = `JAX's private modules for MLIR have moved in the Python ${program} (${moved[1]}).`;
    return `${fault} ${cure(`'pip install jax==${TESTED_JAX}'`)}`;
  }
  const install = cure(pipCommands(packages));
  if (isBroken(absence)) return `${packages[0].title} fails to load in the Python ${program}: ${cause}. ${install}`;
  if (NOT_INSTALLED.test(cause)) {
    const lack = `${packages.length > 1 ? "neither" : "no"} ${titles(packages).join(" nor ")}`;
    return `The Python ${program} has ${lack}. ${install}`;
  }
  return `Can't start the Python ${program}: ${cause}. Mend its path in ${WHERE_IT_IS_NAMED}.`;
}

export function howToInstall(packages: readonly Package[]): string {
  const what = inWords(titles(packages), "or");
  return `Install ${what} (${pipCommands(packages)}) and name its Python in ${WHERE_IT_IS_NAMED}`;
}

export function listed(absences: readonly Absence[]): string {
  const entries = absences.map(
    ({ program, reason }) => `${program}: ${NOT_INSTALLED.test(reason) ? "not installed" : reason}`,
  );
  return [...new Set(entries)].join("; ");
}

function whyNotFound(packages: readonly Package[], absences: readonly Absence[], isNamed: boolean): string {
  const telling = isNamed ? absences[0] : absences.find(isBroken);
  if (telling) return whyNotIn(packages, telling);
  const lack = packages.length > 1 ? `Neither ${titles(packages).join(" nor ")} was` : `${packages[0].title} was not`;
  return `${lack} found (${listed(absences)}). ${howToInstall(packages)}, to get its own passes.`;
}

/** No Python gave the package. */
export class NotFound extends EngineUnavailable {
  constructor(
    readonly packages: readonly Package[],
    private readonly absences: readonly Absence[],
    private readonly isNamed: boolean,
  ) {
    super(whyNotFound(packages, absences, isNamed));
  }

  get isBroken(): boolean {
    return this.absences.some(isBroken);
  }

  /** One message for both, if neither is broken. */
  and(other: NotFound): NotFound {
    return new NotFound([...this.packages, ...other.packages], this.absences, this.isNamed);
  }
}
