// The command line as its users get it: by `cargo install` from a git repository.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { targetFolder } from "../../scripts/rust.mjs";
import { exe, output, root } from "../../scripts/shell.mjs";
import { UNOPTIMISED } from "../../scripts/test.mjs";
import { fallingSheet, pliant, scratch, write } from "./support.mjs";

test("installed from a git URL, it runs a file and a built-in scene outside the checkout", () => {
  // A repository of the tracked files as they are now, since the checkout may be shallow or have changes.
  const source = join(scratch, "source");
  const files = output("git", ["ls-files", "-z"]).split("\0");
  for (const file of files.filter((it) => it && existsSync(join(root, it))))
    cpSync(join(root, file), join(source, file));
  const git = (...args) => execFileSync("git", args, { cwd: source, stdio: "pipe" });
  git("init");
  git("add", "--all");
  git("-c", "user.name=Pliant", "-c", "user.email=", "-c", "commit.gpgsign=false", "commit", "--message=Pliant");

  // Unoptimised, it builds in a fraction of the time, and gives the same bits.
  const options = ["--locked", "--debug", ...UNOPTIMISED, "--target-dir", join(targetFolder(), "install")];
  const command = ["install", "--git", pathToFileURL(source).href, "--root", scratch, ...options];
  execFileSync("cargo", command, { cwd: scratch, stdio: "pipe" });

  const installed = (...args) => JSON.parse(execFileSync(join(scratch, "bin", exe("pliant")), args, { cwd: scratch }));
  const run = ["run", write("sheet.json", fallingSheet), "--seconds", "0.5"];
  const fallen = 1 - installed(...run).objects.sheet.centre[1];
  assert.ok(Math.abs(fallen / (9.81 * 0.5 ** 2 * 0.5) - 1) < 0.02, `it fell ${fallen} m`);
  assert.equal(installed("run", "flag", "--seconds", "0.05").hash, pliant("run", "flag", "--seconds", "0.05").hash);
});
