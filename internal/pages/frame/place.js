// Where the app is: at the root of a server, or a site of plain files under any path.

/** There is no server: its part is played by a worker, and games are kept in this browser. */
export const onSite = "site" in document.body.dataset;

/** The home page's address. */
export const root = new URL("../../", import.meta.url);

/** Some hosts serve a folder's page only by its name. */
const INDEX = location.pathname.endsWith("/index.html") && onSite ? "index.html" : "";

/**
 * The path of a screen.
 * @param {string} screen as "edit/conveyor", or "" for the home page
 */
export const pathTo = (screen) => root.pathname + screen + (onSite && screen ? "/" : "") + INDEX;

/** The viewer's link to a replay. @param {string} source as "game:ID" */
export const watchLink = (source) => `${pathTo("watch")}?replay=${source}`;
