// Lets a page that is not the viewer take a dropped replay.

import { onDrop } from "./files.js";
import { complain } from "./notices.js";
import { watchLink } from "./place.js";
import { Playback } from "./playback.js";

/** @param {File} file */
export async function watchFile(file) {
  try {
    const { heading } = await Playback.upload(file);
    location.assign(watchLink(heading.source));
  } catch (error) {
    complain(error, file.name);
  }
}

export const takeReplays = () => onDrop("Drop a replay to watch it", watchFile);
