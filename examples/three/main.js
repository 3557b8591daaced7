import init, { builtinScene, Simulation } from "pliant";
import * as THREE from "three";

await init();
const sim = new Simulation(builtinScene("flag"));

const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(sim.triangles("flag"), 1));
geometry.setAttribute("position", new THREE.BufferAttribute(sim.positions("flag"), 3));
const flag = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color: "red", side: THREE.DoubleSide }));
flag.frustumCulled = false;

const scene = new THREE.Scene().add(flag, new THREE.AmbientLight(), new THREE.DirectionalLight("white", 3));
const camera = new THREE.PerspectiveCamera(35, 640 / 400);
camera.position.set(0.6, 1.5, 2.5);
const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(640, 400);
document.body.append(renderer.domElement);

let due = 0;
const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  // A step is 1/60 s on any display. A slow machine drops time, and does not fall ever further behind.
  due += Math.min(timer.update().getDelta(), 0.05);
  while (sim.time < due) sim.step();
  geometry.attributes.position.copyArray(sim.positions("flag")).needsUpdate = true;
  geometry.computeVertexNormals();
  renderer.render(scene, camera);
});
