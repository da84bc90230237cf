// The lessons, by topic. Each is a scene file with a `lab` and a `note`.

import atwood from "../../scenes/lab-atwood.json";
import ballisticPendulum from "../../scenes/lab-ballistic-pendulum.json";
import bounce from "../../scenes/lab-bounce.json";
import boyle from "../../scenes/lab-boyle.json";
import buoyancy from "../../scenes/lab-buoyancy.json";
import circularMotion from "../../scenes/lab-circular-motion.json";
import coffeeFilters from "../../scenes/lab-coffee-filters.json";
import collisions from "../../scenes/lab-collisions.json";
import coulomb from "../../scenes/lab-coulomb.json";
import escapeSpeed from "../../scenes/lab-escape.json";
import freeFall from "../../scenes/lab-free-fall.json";
import friction from "../../scenes/lab-friction.json";
import hooke from "../../scenes/lab-hooke.json";
import impulse from "../../scenes/lab-impulse.json";
import kepler from "../../scenes/lab-kepler.json";
import loop from "../../scenes/lab-loop.json";
import massSpectrometer from "../../scenes/lab-mass-spectrometer.json";
import maxwell from "../../scenes/lab-maxwell.json";
import pendulum from "../../scenes/lab-pendulum.json";
import piston from "../../scenes/lab-piston.json";
import projectile from "../../scenes/lab-projectile.json";
import resonance from "../../scenes/lab-resonance.json";
import rollingRace from "../../scenes/lab-rolling-race.json";
import rutherford from "../../scenes/lab-rutherford.json";
import secondLaw from "../../scenes/lab-second-law.json";
import skater from "../../scenes/lab-skater.json";
import slope from "../../scenes/lab-slope.json";
import spring from "../../scenes/lab-spring.json";
import torques from "../../scenes/lab-torques.json";
import waves from "../../scenes/lab-waves.json";
import { msg } from "../language";
import { entry, type Group } from "./entry";

export const LESSONS: Group[] = [
  {
    title: msg("Motion"),
    entries: [
      entry("lab-free-fall", freeFall, { steps: 60 }),
      entry("lab-projectile", projectile, { steps: 140 }),
      entry("lab-coffee-filters", coffeeFilters, { steps: 100 }),
      entry("lab-bounce", bounce, { steps: 100 }),
    ],
  },
  {
    title: msg("Forces"),
    entries: [
      entry("lab-second-law", secondLaw, { steps: 150 }),
      entry("lab-slope", slope, { steps: 40 }),
      entry("lab-friction", friction, { steps: 400 }),
      entry("lab-atwood", atwood, { steps: 70 }),
      entry("lab-hooke", hooke, { steps: 150 }),
      entry("lab-circular-motion", circularMotion, { steps: 150 }),
      entry("lab-buoyancy", buoyancy, { steps: 160 }),
    ],
  },
  {
    title: msg("Energy and momentum"),
    entries: [
      entry("lab-loop", loop, { steps: 290 }),
      entry("lab-collisions", collisions, { steps: 80 }),
      entry("lab-impulse", impulse, { steps: 170 }),
      entry("lab-ballistic-pendulum", ballisticPendulum, { steps: 250 }),
    ],
  },
  {
    title: msg("Rotation"),
    entries: [
      entry("lab-torques", torques, { steps: 0 }),
      entry("lab-rolling-race", rollingRace, { steps: 250 }),
      entry("lab-skater", skater, { steps: 500 }),
    ],
  },
  {
    title: msg("Oscillation"),
    entries: [
      entry("lab-pendulum", pendulum, { steps: 0 }),
      entry("lab-spring", spring, { steps: 0 }),
      entry("lab-resonance", resonance, { steps: 200 }),
      entry("lab-waves", waves, { steps: 110 }),
    ],
  },
  {
    title: msg("Orbits"),
    entries: [entry("lab-kepler", kepler, { steps: 180 }), entry("lab-escape", escapeSpeed, { steps: 200 })],
  },
  {
    title: msg("Gases"),
    entries: [
      entry("lab-boyle", boyle, { steps: 60 }),
      entry("lab-maxwell", maxwell, { steps: 60 }),
      entry("lab-piston", piston, { steps: 60 }),
    ],
  },
  {
    title: msg("Charge"),
    entries: [
      entry("lab-coulomb", coulomb, { steps: 150 }),
      entry("lab-rutherford", rutherford, { steps: 600 }),
      entry("lab-mass-spectrometer", massSpectrometer, { steps: 400 }),
    ],
  },
];
