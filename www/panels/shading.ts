// Settings: the shader, with only the options that it reads.

import { IMAGE_SHADERS, type Shader } from "../scene/format";
import type { Run } from "../scene/run";
import { viewSetting } from "./bindings";
import { byId } from "./dom";
import { button, checkbox, chips, type Field, group, note, type Options, row, section } from "./fields";
import { slider } from "./slider";

const SHADERS: Options<Shader> = [
  ["fabric", "Fabric"],
  ["wireframe", "Wireframe"],
  ["strain", "Strain"],
  ["normals", "Normals"],
  ["diffuse", "Diffuse"],
  ["blinn_phong", "Blinn-Phong"],
  ["mirror", "Mirror"],
  ["texture", "Texture"],
  ["bump", "Bump"],
  ["displacement", "Displacement"],
];

/** The colours in which shaders/marks.wgsl draws each kind of spring. */
const WIRES = { structural: "#1c408c", shear: "#ed8c21", bending: "#1aa88c" };

export function shadingSection(run: Run): Field {
  const using =
    (...shaders: Shader[]) =>
    () =>
      shaders.includes(run.view.shader);
  const has = (test: (object: Run["scene"]["objects"][number]) => boolean) => () => run.scene.objects.some(test);
  const hasSprings = has((object) => object.type === "cloth" && object.model === "springs");

  const wires = [
    checkbox(hasSprings() ? "Structural" : "Yarns", viewSetting(run, "wire_structural"), WIRES.structural),
    checkbox("Shear", viewSetting(run, "wire_shear"), WIRES.shear),
    checkbox("Bending", viewSetting(run, "wire_bending"), WIRES.bending),
  ];
  const terms = [
    checkbox("Ambient", viewSetting(run, "ambient")),
    checkbox("Diffuse", viewSetting(run, "diffuse")),
    checkbox("Specular", viewSetting(run, "specular")),
  ];
  const strain = slider(
    "Scale's end",
    { unit: "%", factor: 100, range: [0.01, 100], strict: true },
    viewSetting(run, "strain_scale"),
  );
  const bump = slider(
    "Bump strength",
    { unit: "×", range: [0, 10], step: 0.1, strict: true },
    viewSetting(run, "bump"),
  );
  const height = slider(
    "Displacement",
    { unit: "mm", factor: 1000, range: [0, 200], step: 1, strict: true },
    viewSetting(run, "displacement"),
  );
  const segments = slider(
    "Sphere segments",
    { range: [4, 256], whole: true, strict: true },
    viewSetting(run, "sphere_segments"),
  );

  return section("Shading", [
    chips("Shader", SHADERS, viewSetting(run, "shader")),
    row(hasSprings() ? wires : wires.slice(0, 1), using("wireframe")),
    row(terms, using("blinn_phong")),
    group([strain], using("strain")),
    group([bump], using("bump", "displacement")),
    group([height], using("displacement")),
    group(imageFields(run), using(...IMAGE_SHADERS)),
    group(
      [segments],
      has((object) => object.type === "sphere"),
    ),
  ]);
}

function imageFields(run: Run): Field[] {
  const choose = button(
    () => "Choose an image…",
    () => byId("image-file").click(),
  );
  const remove = button(
    () => "Remove image",
    () => run.setImage(undefined),
  );
  return [
    row([choose, group([remove], () => run.image !== undefined)]),
    note(() => (run.image ? "Links and scene files hold the image." : "Or drop one on the page.")),
  ];
}
