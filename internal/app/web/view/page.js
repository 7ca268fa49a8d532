// Starts the view of a saved page, whose scene is in the page itself.

import { byId, element, messageOf } from "./dom.js";
import { unpack } from "./scene.js";
import { View } from "./view.js";

const host = byId("view");
try {
  const view = new View(host);
  const text = atob(byId("scene").textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  view.show(await unpack(new Blob([bytes])));
  view.link(document);
  document.body.classList.add("with-view");
} catch (error) {
  host.className = "";
  host.replaceChildren(element("p", {}, `There is no 3D view: ${messageOf(error)}.`));
}
