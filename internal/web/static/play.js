// /play/NAME

import { loadPage } from "./frame/link.js";
import { Play } from "./frame/play.js";

const { game: name = "", title = "" } = document.body.dataset;
new Play({ name, title, page: await loadPage(name) });
