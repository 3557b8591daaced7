// Installs the npm packages, and runs the programs among them.

import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { root, run, say } from "./shell.mjs";
import { unlessDone } from "./stamp.mjs";

/**
 * The program and arguments that start npm. On Windows `npm` is a batch file, which needs a shell,
 * so the script that npm names in the environment is preferred.
 * @param {string[]} args
 * @returns {[string, string[]]}
 */
export function npm(...args) {
  const script = process.env.npm_execpath;
  return script?.endsWith("npm-cli.js") ? [process.execPath, [script, ...args]] : ["npm", args];
}

/** Runs `npm ci` in a folder whose lock file has changed since the last time. @param {string} folder */
export async function ensurePackages(folder = root) {
  const lock = readFileSync(join(folder, "package-lock.json"));
  await unlessDone(join(folder, "node_modules", ".installed"), [lock], async () => {
    say(`Installing the npm packages of ${join(relative(root, folder), "package.json")}`);
    await run(...npm("ci", "--include=dev", "--no-audit", "--no-fund"), { cwd: folder });
  });
}

/**
 * The program and arguments that start a command of an installed package, on any platform.
 * @param {string} name The package.
 * @param {string} command
 * @param {string[]} args
 * @returns {[string, string[]]}
 */
export function tool(name, command, ...args) {
  const folder = join(root, "node_modules", name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return [process.execPath, [join(folder, bin[command]), ...args]];
}
