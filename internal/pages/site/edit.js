// /edit/NAME

import { Editor } from "./frame/editor.js";
import { loadPage } from "./frame/link.js";

const { game: name = "", title = "" } = document.body.dataset;
const [page, module] = await Promise.all([loadPage(name), import(`./games/${name}/editor.js`)]);
await module.default(new Editor({ name, title, page }));
