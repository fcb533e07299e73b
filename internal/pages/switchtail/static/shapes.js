// The ten shapes. Orders ask for the five that have names; the rest are lumps that smooth out into the circle.

import { TAU } from "../../frame/paint.js";

const NAMES = ["square", "rectangular", "diamond", "octagonal", "rounded"];
const CIRCLE = 10;

/** @param {number} shape */
const shapeName = (shape) => NAMES[shape - 1] ?? (shape === CIRCLE ? "circular" : "lumpy");
/** As "3 (diamond)". @param {number} shape */
export const shapeWords = (shape) => `${shape} (${shapeName(shape)})`;

/** @type {(corners: number, reach: (angle: number) => number) => string} */
function polar(corners, reach) {
  const angles = Array.from({ length: corners }, (_, i) => (TAU * i) / corners);
  return `M${angles.map((angle) => `${reach(angle) * Math.sin(angle)} ${-reach(angle) * Math.cos(angle)}`).join("L")}z`;
}

/** Outlines about the origin, as SVG paths, that just fill a pocket of radius 10. By shape, from 1. */
export const OUTLINES = [
  "M-7.4-7.4h14.8v14.8h-14.8z",
  "M-9.7-5h19.4v10h-19.4z",
  "M0-11L9.6 0 0 11-9.6 0z",
  "M-4.4-8.8h8.8l4.4 4.4v8.8l-4.4 4.4h-8.8l-4.4-4.4v-8.8z",
  "M-6-4.4a6 6 0 0112 0v8.8a6 6 0 01-12 0z",
  ...[1.1, 0.95, 0.8, 0.65].map((bump, i) => polar(108, (angle) => 9.6 - bump + bump * Math.cos((6 + i) * angle))),
  polar(60, () => 8.8),
];
