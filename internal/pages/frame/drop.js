// Lets a page that is not the viewer take a dropped replay.

import { messageOf, say } from "./dom.js";
import { onDrop } from "./files.js";
import { Playback } from "./playback.js";

/** @param {File} file */
export async function watchFile(file) {
  try {
    const { heading } = await Playback.upload(file);
    location.assign(`/watch?replay=${heading.source}`);
  } catch (error) {
    say(`${file.name}: ${messageOf(error)}`);
  }
}

export const takeReplays = () => onDrop("Drop a replay to watch it", watchFile);
