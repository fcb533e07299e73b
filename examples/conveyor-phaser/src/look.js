// Sizes, and the few things that every part draws.

import * as Phaser from "phaser";

export const [WIDTH, HEIGHT] = [720, 1280];
export const INK = 0x23214f;

/** @param {string} css written as #rrggbb, as generated levels have it */
export const tint = (css) => Phaser.Display.Color.ValueToColor(css).color;

/** @type {(scene: Phaser.Scene, x: number, y: number, text: string, size?: number) => Phaser.GameObjects.Text} */
export function label(scene, x, y, text, size = 28) {
  const style = { fontFamily: "sans-serif", fontSize: size, fontStyle: "bold", align: "center", stroke: "#23214f", strokeThickness: 6 };
  return scene.add.text(x, y, text, style).setOrigin(0.5);
}

/** @type {(scene: Phaser.Scene, x: number, y: number, text: string, press: () => void) => Phaser.GameObjects.Text} */
export function button(scene, x, y, text, press) {
  const style = { fontFamily: "sans-serif", fontSize: 30, fontStyle: "bold", color: "#23214f", backgroundColor: "#ffd166" };
  const face = scene.add.text(x, y, text, style).setPadding(24, 20).setOrigin(0.5).setName(text);
  return face.setInteractive({ useHandCursor: true }).on("pointerdown", press);
}
