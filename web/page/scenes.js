/** The scene picker, and the dock's picture of the scene that is open. */
import { asWords, byId, byIdAs, element } from "./dom.js";
import { closeSheet } from "./sheets.js";

/** @import { Listing } from "../package/types.js" */
/** @import { Player } from "./player.js" */

/** @param {string} name */
export function thumbnailOf(name) {
  return `thumbnails/${name}.jpg`;
}

/**
 * @param {Player} player
 * @param {Listing} scene
 */
function card(player, { name, summary }) {
  const onclick = () => {
    closeSheet();
    player.open({ scene: name });
  };
  const picture = element("img", { loading: "lazy", src: thumbnailOf(name), alt: "" });
  const words = [asWords(name), element("small", {}, summary)];
  return element("button", { type: "button", value: name, onclick }, picture, ...words);
}

/** @param {Player} player */
export function startScenes(player) {
  const list = byId("scene-list");
  const picture = byIdAs("scene-picture", HTMLImageElement);
  player.listen(({ scenes, scene, title }) => {
    if (list.children.length === 0) list.append(...scenes.map((each) => card(player, each)));
    for (const button of list.querySelectorAll("button"))
      button.ariaCurrent = String(button.value === scene);
    picture.hidden = !scenes.some(({ name }) => name === scene);
    if (!picture.hidden && !picture.src.endsWith(thumbnailOf(scene)))
      picture.src = thumbnailOf(scene);
    byId("scene-name").textContent = asWords(title);
    document.title = `${asWords(title)} · Tarn`;
  });
}
