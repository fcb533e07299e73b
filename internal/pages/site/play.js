// /play/NAME

import { takeReplays } from "./frame/drop.js";
import { loadPage } from "./frame/link.js";
import { Play } from "./frame/play.js";

takeReplays();
const { game: name = "", title = "" } = document.body.dataset;
new Play({ name, title, page: await loadPage(name) });
