// /play/NAME

import { takeReplays } from "./frame/drop.js";
import { loadPage, readLink } from "./frame/link.js";
import { complain } from "./frame/notices.js";
import { Play } from "./frame/play.js";

takeReplays();
const { game: name = "", title = "", options = "" } = document.body.dataset;
/** @param {unknown} error */
const asIfBare = (error) => {
  complain(error);
  return {};
};
const [page, setup] = await Promise.all([loadPage(name), readLink(options.split(" ")).catch(asIfBare)]);
new Play({ name, title, page }, { setup });
