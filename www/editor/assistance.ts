// Completion and hover text for the JSON editor, from the scene format's schema.

import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippet,
  startCompletion,
} from "@codemirror/autocomplete";
import type { Extension, Text } from "@codemirror/state";
import { hoverTooltip, type Tooltip } from "@codemirror/view";
import {
  type ASTNode,
  CompletionItemKind,
  getLanguageService,
  type JSONDocument,
  type JSONSchema,
  TextDocument,
} from "vscode-json-languageservice";

import schema from "../../schema/scene.schema.json?raw";
import { make } from "../panels/dom";

// It has no way to fetch, so a `$schema` in the text loads nothing.
const service = getLanguageService({});
// A key whose default is an object would be completed with all of that object's keys.
const isObject = (value: unknown) => typeof value === "object" && !Array.isArray(value);
const brief = JSON.parse(schema, (key, value: unknown) =>
  key === "default" && isObject(value) ? undefined : value,
) as JSONSchema;
service.configure({ schemas: [{ uri: "pliant:scene", fileMatch: ["*"], schema: brief }] });

function parsed(text: Text): [TextDocument, JSONDocument] {
  const document = TextDocument.create("pliant:scene.json", "jsonc", 0, text.toString());
  return [document, service.parseJSONDocument(document)];
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const word = context.matchBefore(/(?<=[\s:,[{]|^)("|"?[A-Za-z])[\w-]*/);
  if (!word && !context.explicit) return null;
  const [document, tree] = parsed(context.state.doc);
  const list = await service.doComplete(document, document.positionAt(context.pos), tree);
  const options = (list?.items ?? []).flatMap(({ label, kind, documentation, textEdit }): Completion[] => {
    if (!textEdit || !("range" in textEdit)) return [];
    const [from, to] = [document.offsetAt(textEdit.range.start), document.offsetAt(textEdit.range.end)];
    // The service gives a key that can take several types without its colon.
    const next = context.state.sliceDoc(to).trimStart().charAt(0);
    const isBare = kind === CompletionItemKind.Property && !textEdit.newText.includes(":") && next !== ":";
    const template = templateOf(textEdit.newText + (isBare ? `: $1${next === '"' ? "," : ""}` : ""));
    return [
      {
        label: label.replace(/^"|"$/g, ""),
        info: typeof documentation === "string" ? documentation : documentation?.value,
        apply(view, completion) {
          snippet(template)(view, completion, from, to);
          // A key without a default leads on to its values.
          if (/: "?\$\{1\}/.test(template)) startCompletion(view);
        },
      },
    ];
  });
  return { from: word ? word.from + Number(word.text.startsWith('"')) : context.pos, options };
}

/** CodeMirror wants braces round each field's number, escapes only braces, and needs a field to put the cursor in. */
function templateOf(snippet: string): string {
  const oneLine = snippet.replace(/,\s*\n\s*/g, ", ").replace(/\n\s*/g, "");
  const template = oneLine.replace(/\$(\d)/g, "${$1}").replace(/\\([\\$])/g, "$1");
  return template.includes("${") ? template : `${template}\${}`;
}

async function describe(text: Text, offset: number): Promise<Tooltip | null> {
  const [document, tree] = parsed(text);
  const key = tree.getNodeFromOffset(offset);
  const value = key?.parent?.type === "property" ? key.parent.valueNode : undefined;
  const matches = await service.getMatchingSchemas(document, tree);
  const description = matches.findLast((it) => it.node === value && it.schema.description)?.schema.description;
  if (!key || !description) return null;
  return { pos: key.offset, end: key.offset + key.length, create: () => ({ dom: make("p", {}, description) }) };
}

export const assistance: Extension = [
  autocompletion({ override: [complete], icons: false }),
  hoverTooltip((view, offset) => describe(view.state.doc, offset)),
];

/** Where the value at a path such as `objects[0].size` starts, or the nearest one above it that the text has. */
export function offsetOf(text: Text, path: string): number {
  let node: ASTNode | undefined = parsed(text)[1].root;
  for (const step of path.match(/\w+/g) ?? []) {
    const key = node?.type === "object" ? node.properties.find((it) => it.keyNode.value === step) : undefined;
    node = (node?.type === "array" ? node.items[Number(step)] : key?.valueNode) ?? node;
  }
  return (node?.parent?.type === "property" ? node.parent : node)?.offset ?? 0;
}
