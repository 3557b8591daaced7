// Finds or installs the browsers and the WebDriver, and lists the flags that the tests start Chromium with.

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { Failure, attempt, isProgram, isRoot, output, root, say, which, windows } from "./shell.mjs";

/** For every run: no traffic of the browser's own. Chromium's sandbox refuses to run as root. */
export const BASE_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  ...(isRoot ? ["--no-sandbox"] : []),
];

const CHROME_OPTIONS = "goog:chromeOptions";
const capabilities = JSON.parse(readFileSync(join(root, "webdriver.json"), "utf8"));

/** WebGPU in software, on any machine. Without them, a machine with no GPU has no adapter. @type {string[]} */
export const WEBGPU_FLAGS = capabilities[CHROME_OPTIONS].args;

/** webdriver.json, completed for this machine. @param {string} binary The browser's path. */
export const driverCapabilities = (binary) => ({
  [CHROME_OPTIONS]: { binary, args: [...BASE_FLAGS, ...WEBGPU_FLAGS] },
});

/** On a machine with no GPU, this alone gives a WebGPU device that is lost as soon as it draws. */
export const LOST_DEVICE_FLAGS = ["--enable-unsafe-webgpu"];

const USUAL_PLACES = windows
  ? [process.env.PROGRAMFILES, process.env["PROGRAMFILES(X86)"], process.env.LOCALAPPDATA].flatMap((folder) =>
      folder ? ["Google/Chrome", "Chromium"].map((name) => join(folder, name, "Application", "chrome.exe")) : [],
    )
  : ["/Applications", join(homedir(), "Applications")]
      .flatMap((folder) => ["Google Chrome", "Chromium"].map((name) => `${folder}/${name}.app/Contents/MacOS/${name}`))
      .concat("/opt/google/chrome/chrome", "/snap/bin/chromium");

/** The program that an environment variable names, by path or by its name on PATH. @param {string} variable */
function setting(variable) {
  const value = process.env[variable];
  if (!value) return undefined;
  const path = isProgram(value) ? value : which(value);
  if (!path) throw new Failure(`${variable} is set to "${value}", which is not a program`);
  return path;
}

const locateBrowser = () =>
  setting("CHROME_BIN") ??
  which("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome") ??
  USUAL_PLACES.find(isProgram);

const locateDriver = () => setting("CHROMEDRIVER") ?? which("chromedriver", "chromium.chromedriver");

/** The path of Chromium or Chrome. Throws, saying how to get one, when there is none. */
export function findBrowser() {
  const path = locateBrowser();
  if (path) return path;
  throw new Failure(
    "Chromium or Chrome is needed, and neither was found. Install one, or set CHROME_BIN to its path.\n" +
      "  Debian:  sudo apt-get install chromium chromium-driver\n" +
      "  macOS:   brew install --cask google-chrome\n" +
      "  Windows: winget install Google.Chrome",
  );
}

/**
 * Playwright's options for starting a browser. Chromium's headless shell is preferred, since it opens no window of
 * its own for each test, and the page's text is painted without the software GPU. Together they halve the work.
 * @param {string[]} flags
 */
export function launchOptions(flags) {
  const shell = process.env.CHROME_BIN ? undefined : which("chromium-headless-shell", "chrome-headless-shell");
  return { executablePath: shell ?? findBrowser(), args: [...BASE_FLAGS, "--disable-gpu-rasterization", ...flags] };
}

/** Installs Debian packages, where that needs no password. @param {string[]} packages */
async function aptInstall(...packages) {
  if (!which("apt-get") || !(isRoot || output("sudo", ["-n", "true"]) !== undefined)) return;
  say(`Installing ${packages.join(" and ")} with apt`);
  /** @param {string[]} args */
  const apt = (...args) => {
    const command = ["DEBIAN_FRONTEND=noninteractive", "apt-get", "-q", ...args];
    return isRoot ? attempt("env", command) : attempt("sudo", ["-n", "env", ...command]);
  };
  await apt("update");
  await apt("install", "-y", "--no-install-recommends", ...packages);
}

/** The browser's path, after installing it if need be. */
export async function ensureBrowser() {
  if (!locateBrowser()) {
    await aptInstall("chromium", "chromium-driver");
    // Not every release has it, and the tests run without.
    await aptInstall("chromium-headless-shell");
  }
  return findBrowser();
}

/** ChromeDriver's path, after installing it if need be. */
export async function ensureDriver() {
  if (!locateDriver()) await aptInstall("chromium-driver");
  const path = locateDriver();
  if (path) return path;
  throw new Failure(
    "ChromeDriver is needed, of the browser's major version. Put it on PATH, or set CHROMEDRIVER to its path.\n" +
      "  Debian:    sudo apt-get install chromium-driver\n" +
      "  Elsewhere: npx @puppeteer/browsers install chromedriver@stable",
  );
}

/** Firefox's path, after installing it if need be. @param {boolean} [withXvfb] */
export async function ensureFirefox(withXvfb) {
  const locate = () => setting("FIREFOX_BIN") ?? which("firefox", "firefox-esr");
  if (!locate()) await aptInstall("firefox-esr", "libegl1", "libgl1-mesa-dri");
  if (withXvfb && !which("xvfb-run")) await aptInstall("xvfb", "xauth");
  const path = locate();
  if (path) return path;
  throw new Failure("Firefox is needed. Put it on PATH, or set FIREFOX_BIN to its path.");
}
