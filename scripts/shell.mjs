// What every script needs: the checkout's place, finding and running programs, and progress lines.
// The scripts import only Node's own modules at the top, because they run before `npm ci` has.

import { spawn, spawnSync } from "node:child_process";
import { accessSync, constants, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url)).replace(/[\\/]$/, "");
export const windows = process.platform === "win32";
export const isRoot = process.getuid?.() === 0;

/** Tools that take minutes to build are kept outside the checkout, for every clone to share. */
export const cache = join(
  process.env.XDG_CACHE_HOME || (windows && process.env.LOCALAPPDATA) || join(homedir(), ".cache"),
  "pliant",
);

/** A failure that the user can mend. It is printed without a stack trace. */
export class Failure extends Error {}

/** Announces a step, with the time since the script began. @param {string} message */
export function say(message) {
  const seconds = Math.round(process.uptime());
  console.error(`[${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}] ${message}`);
}

/** A program's file name on this platform. @param {string} name */
export const exe = (name) => (windows ? `${name}.exe` : name);

/** @param {string} path */
export function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The full paths of the files in a folder and its subfolders, sorted. @param {string} folder */
export function filesUnder(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));
  return paths.filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile()).sort();
}

/** The full path of the first of these programs that is on PATH. @param {string[]} names */
export function which(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, exe(name)))).find(isProgram);
}

/** Puts a folder first on the PATH of this script and all that it starts. @param {string} folder */
export function addToPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

/**
 * Runs a program in the checkout, showing its output. Rejects when it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv }} [options] `env` is laid over the environment.
 * @returns {Promise<void>}
 */
export function run(program, args, { cwd = root, env } = {}) {
  return new Promise((resolve, reject) => {
    const command = [basename(program), ...args].join(" ");
    spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: "inherit" })
      .on("error", (error) => reject(new Failure(`could not start \`${command}\`: ${error.message}`)))
      .on("exit", (code, signal) =>
        code === 0 ? resolve() : reject(new Failure(`\`${command}\` ended with ${signal ?? `status ${code}`}`)),
      );
  });
}

/** Like `run`, where there is another way to try: tells whether it worked. @param {Parameters<typeof run>} call */
export const attempt = (...call) =>
  run(...call).then(
    () => true,
    () => false,
  );

/** Waits for all, even after one has failed, so that its error is the last line. @param {Promise<unknown>[]} tasks */
export async function together(tasks) {
  await Promise.allSettled(tasks);
  await Promise.all(tasks);
}

/**
 * What a program prints, or `undefined` when it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 */
export function output(program, args) {
  const result = spawnSync(program, args, { cwd: root, encoding: "utf8" });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/**
 * Runs `task` on the command line's arguments if the module at `url` is the one that Node was started with.
 * @param {string} url
 * @param {(args: string[]) => Promise<unknown>} task
 */
export async function main(url, task) {
  if (!process.argv[1] || realpathSync(process.argv[1]) !== realpathSync(fileURLToPath(url))) return;
  try {
    await task(process.argv.slice(2));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.error(`\nerror: ${error.message}`);
    process.exitCode = 1;
  }
}

/**
 * The parts that the command line names, or all of them when it names none.
 * @template T
 * @param {Record<string, T>} parts
 * @param {string[]} names
 */
export function choose(parts, names) {
  const unknown = names.find((name) => !Object.hasOwn(parts, name));
  if (unknown !== undefined) {
    throw new Failure(`there is no part "${unknown}"; choose from ${Object.keys(parts).join(", ")}`);
  }
  return Object.entries(parts).filter(([name]) => names.length === 0 || names.includes(name));
}

/**
 * Runs the chosen parts in turn. One that fails does not keep the rest from running, and is named at the end.
 * @param {string} title
 * @param {Record<string, () => Promise<unknown>>} parts
 * @param {string[]} names
 */
export async function runParts(title, parts, names) {
  const failures = [];
  for (const [name, part] of choose(parts, names)) {
    say(`${title}: ${name}`);
    try {
      await part();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      say(`${title}: ${name} failed`);
      failures.push(`${name}: ${error.message}`);
    }
  }
  if (failures.length > 0) throw new Failure(failures.join("\nerror: "));
  say(`${title}: done`);
}
