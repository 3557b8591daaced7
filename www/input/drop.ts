// Files that reach the page: dropped anywhere on it, or chosen in a picker.

/** Shows `overlay` while files are dragged over the window. */
export function onDrop(overlay: HTMLElement, dropped: (files: File[]) => void): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  // The pointer enters the next element before it leaves the last, so count.
  let depth = 0;
  const count = (next: number) => {
    depth = Math.max(0, next);
    overlay.hidden = depth === 0;
  };

  window.addEventListener("dragenter", (event) => {
    if (hasFiles(event)) count(depth + 1);
  });
  window.addEventListener("dragleave", () => {
    count(depth - 1);
  });
  window.addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
  });
  window.addEventListener("drop", (event) => {
    count(0);
    if (!hasFiles(event)) return;
    event.preventDefault();
    dropped([...(event.dataTransfer?.files ?? [])]);
  });
}

export function onChoose(input: HTMLInputElement, chosen: (first: File, ...more: File[]) => void): void {
  input.addEventListener("change", () => {
    const [file, ...more] = input.files ?? [];
    // Cleared, so that the same file can be chosen again after it was edited.
    input.value = "";
    if (file) chosen(file, ...more);
  });
}
