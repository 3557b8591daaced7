// The gallery: the built-in scenes by topic, and the ways to a scene of one's own. Fetched when first opened.
// topics.json gives each scene's topic, and the second at which `npm run thumbnails` takes its picture.

import "./gallery.css";

import { type Shelved, shelved, withCamera } from "../editor/shelf";
import type { Opening } from "../opening";
import { byId, make } from "../panels/dom";
import { linkedScene } from "../scene/library";
import { topics } from "./topics.json";

const TITLES = import.meta.glob<string>("../../scenes/*.json", { eager: true, import: "title" });
const LINES = import.meta.glob<string>("../../scenes/*.json", { eager: true, import: "description" });
const THUMBNAILS = import.meta.glob<string>("./thumbnails/*.webp", {
  eager: true,
  import: "default",
  query: "?no-inline",
});

const EMPTY = JSON.stringify({
  title: "My scene",
  camera: { position: [1.6, 1.7, 3.2], target: [0, 0.55, 0] },
  objects: [{ type: "plane", name: "floor" }],
});

let gallery: HTMLDialogElement | undefined;

/** `build` opens the editor. */
export function showGallery(opening: Opening, build: () => void): void {
  gallery ??= makeGallery(opening, build);
  for (const link of gallery.querySelectorAll<HTMLAnchorElement>("li a")) {
    link.ariaCurrent = String(link.hash === location.hash);
  }
  gallery.showModal();
  // Storage may be forbidden.
  shelved().then((all) => showShelf(all, opening, build), console.warn);
}

function showShelf(all: Shelved[], opening: Opening, build: () => void): void {
  const entry = ({ title, time, text, camera }: Shelved) => {
    const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const button = make("button", {}, make("strong", {}, title), make("span", {}, when));
    button.addEventListener("click", () => {
      gallery?.close();
      void opening.open(title, () => withCamera(text, camera)).then((run) => run && build());
    });
    return make("li", {}, button);
  };
  byId("shelf").hidden = all.length === 0;
  byId("shelf").replaceChildren(make("h3", {}, "Built in this browser"), make("ul", {}, ...all.map(entry)));
}

function makeGallery(opening: Opening, build: () => void): HTMLDialogElement {
  const dialog = make("dialog", { id: "gallery", class: "card", closedby: "any", "aria-labelledby": "gallery-title" });
  const action = (label: string, act: () => void, attributes: Record<string, string> = {}) => {
    const button = make("button", attributes, label);
    button.addEventListener("click", () => (dialog.close(), act()));
    return button;
  };
  const card = (name: string) => {
    const file = `../../scenes/${name}.json`;
    const link = make(
      "a",
      { href: `#${name}` },
      make("img", { loading: "lazy", src: THUMBNAILS[`./thumbnails/${name}.webp`] ?? "", alt: "" }),
      make("strong", {}, TITLES[file] ?? name),
      make("span", {}, LINES[file] ?? ""),
    );
    link.addEventListener("click", (event) => {
      // With a modifier the browser opens the link elsewhere.
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      dialog.close();
      void opening.open(name, () => linkedScene(name), name);
    });
    return make("li", {}, link);
  };

  const fresh = () => void opening.open("The new scene", () => EMPTY).then((run) => run && build());
  const ways = [
    action("New scene", fresh, { class: "primary" }),
    action("Open a scene file…", () => byId("scene-file").click()),
    make("a", { class: "plain button narrow", href: "./lab.html" }, "Fabric lab"),
    action("Connect device", () => byId("connect").click(), { class: "narrow" }),
  ];
  dialog.append(
    make(
      "div",
      { class: "top" },
      make("h2", { id: "gallery-title" }, "Scenes"),
      make("div", {}, ...ways),
      action("×", () => undefined, { "aria-label": "Close" }),
    ),
    make("section", { id: "shelf", "aria-label": "Built in this browser", hidden: "" }),
    ...topics.map(({ title, scenes }) =>
      make("section", { "aria-label": title }, make("h3", {}, title), make("ul", {}, ...Object.keys(scenes).map(card))),
    ),
  );
  byId("app").append(dialog);
  return dialog;
}
