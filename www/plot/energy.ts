export { Plot as EnergyPlot } from "./plot";
