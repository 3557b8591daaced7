import "pliant/element";

const scene = document.querySelector("pliant-scene")!;
const wind = document.querySelector("input")!;

wind.addEventListener("input", () => {
  scene.apply({ do: "set", key: "wind.velocity", value: [wind.valueAsNumber, 0, 0] });
});
scene.addEventListener("frame", () => {
  const flag = scene.simulation?.report().objects.flag;
  if (flag?.type === "cloth") document.querySelector("output")!.value = `${flag.energy.kinetic.toFixed(3)} J`;
});
