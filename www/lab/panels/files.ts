// Fabrics from tables: pasted from a spreadsheet, or opened or dropped as files.

import type { Measured, Source } from "lab";

import { onChoose, onDrop } from "../../input/drop";
import { byId, make } from "../../panels/dom";
import { type Field, group } from "../../panels/fields";
import { megabytes } from "../../text";
import { Refused } from "../engine/engine";
import type { Lab } from "../lab";
import { slot } from "../../storage";
import { fabricList } from "./list";
import { action, actions, Complaint, fixed, view } from "./parts";

/** How many of a table's refused rows are spelled out. */
const LISTED = 5;

const stored = slot<Source[]>("lab.table");

/** Checks their size first. */
export async function readFiles(files: File[], limit: number): Promise<Source[]> {
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  if (bytes > limit) {
    const names = files.map((file) => file.name).join(", ");
    throw new Error(`${names}: ${megabytes(bytes)} is more than the limit of ${megabytes(limit)}`);
  }
  return Promise.all(files.map(async (file) => ({ name: file.name, text: await file.text() })));
}

/** `reveal` brings the panel into view, for what is dropped or pasted elsewhere on the page. */
export function tablePanel(lab: Lab, reveal: () => void): Field {
  const box = make("textarea", {
    rows: "7",
    wrap: "off",
    spellcheck: "false",
    "aria-label": "Table",
    placeholder: "Paste cells from a spreadsheet,\nwith their headings and units.",
  });
  const picker = byId("fabric-file", HTMLInputElement);
  const complaint = new Complaint();
  let table = { fabrics: [] as Measured[], refusals: [] as string[] };

  /** Returns the first fabric. */
  const tabulate = async (sources: Source[]) => {
    const rows = await lab.engine.call("read", sources);
    const fabrics = rows.flatMap((row) => ("Ok" in row ? [row.Ok] : []));
    const faults = rows.flatMap((row) => ("Err" in row ? [row.Err] : []));
    const [measured] = fabrics;
    if (!measured) throw new Refused(faults[0] ?? { message: "It holds no fabric." });
    table = { fabrics, refusals: faults.map((fault) => fault.message) };
    return measured;
  };
  const read = async (sources: Source[]) => {
    lab.choose({ measured: await tabulate(sources) });
    stored.write(sources);
  };
  const readBox = () =>
    complaint.attempt(
      () => read([{ name: "", text: box.value }]),
      (error) => selectLine(box, error instanceof Refused ? error.fault.line : null),
    );
  const paste = (text: string) => {
    box.value = text;
    readBox();
  };
  const open = (files: File[]) => {
    reveal();
    complaint.attempt(async () => {
      await read(await readFiles(files, lab.catalogue.textBytes));
      box.value = "";
    });
  };

  onChoose(picker, (...files) => open(files));
  onDrop(byId("drop"), open);
  box.addEventListener("input", (event) => {
    if (event.inputType === "insertFromPaste") readBox();
  });
  window.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // One cell is for the box that has the focus.
    if (event.defaultPrevented || event.target === box || !/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    reveal();
    paste(text);
  });

  let list: Field | undefined;
  const contents = view(
    () => table,
    ({ fabrics, refusals }) => {
      list = fabrics.length > 1 ? fabricList(lab, fabrics) : undefined;
      return [...leftOut(refusals), ...(list ? [list.element] : [])];
    },
  );
  const refresh = () => {
    contents.refresh();
    list?.refresh();
  };

  const kept = stored.read();
  box.value = kept?.find((source) => source.name === "")?.text ?? "";
  if (kept) complaint.attempt(() => tabulate(kept).then(refresh));

  const examples = lab.catalogue.examples.map(([label, text]) => action(label, () => paste(text)));
  const parts = [
    box,
    complaint.element,
    actions(
      action("Read", readBox, "primary"),
      action("Open files…", () => picker.click()),
    ),
  ];
  const help = [
    make("p", { class: "note" }, "Open or drop a fabric's parameters and raw curves together. Examples:"),
    make("div", { class: "actions examples" }, ...examples),
  ];
  return group([...parts.map(fixed), { element: contents.element, refresh }, ...help.map(fixed)]);
}

/** Lines count from 1. */
function selectLine(box: HTMLTextAreaElement, line: number | null | undefined): void {
  if (!line) return;
  const lines = box.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  box.focus();
  box.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
  box.scrollTo(0, (box.scrollHeight * (line - 1)) / lines.length - box.clientHeight / 2);
}

function leftOut(refusals: string[]): HTMLElement[] {
  const more = refusals.length > LISTED ? [`And ${refusals.length - LISTED} more.`] : [];
  return [...refusals.slice(0, LISTED).map((it) => `Left out: ${it}`), ...more].map((text) => {
    const complaint = new Complaint();
    complaint.say(text);
    return complaint.element;
  });
}
