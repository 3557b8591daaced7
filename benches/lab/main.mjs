// Measures the fabric lab in wasm, and writes docs/reference/lab-validation.md.

import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { table } from "../measure.mjs";
import { cantilever } from "./cantilever.mjs";
import { cell } from "./cell.mjs";
import { drape } from "./drape.mjs";
import { kawabata } from "./kawabata.mjs";
import { models } from "./models.mjs";

const sections = [kawabata, cantilever, drape, cell, models].map((section) => {
  console.log(`Measuring: ${section.name}`);
  return section();
});
const verdicts = sections.flatMap((section) => section.verdicts);
const page = `# The fabric lab's validation

\`npm run validate\` writes this page, from the scripts in [benches/lab/](../benches/lab). All runs are in wasm, on one core of this
machine: ${cpus()[0]?.model}, Node ${process.versions.node}. Only the times, which are the processor's, depend on it. The [instruments](models.md#the-instruments) have a page of their own.

${table(verdicts)}

${sections.map((section) => section.text).join("\n\n")}
`;
writeFileSync(new URL("../../docs/reference/lab-validation.md", import.meta.url), page);
console.log(`\n${table(verdicts)}\n`);
process.exitCode = Number(verdicts.some((it) => it.Met !== "yes"));
