/** Files that come in, by a drop, a paste or the chooser, and pictures, clips and links that go out. */
import { byId, byIdAs, element } from "./dom.js";
import { writeLink } from "./link.js";
import { closeSheet } from "./sheets.js";
import { showError, showNotice, showWaiting } from "./status.js";
import { zip } from "./zip.js";

/** @import { Player } from "./player.js" */

const LONGEST_CLIP_SECONDS = 60;
const CLIP_BITS_PER_SECOND = 16e6;
const CLIP_TYPES = ["video/mp4;codecs=avc1", "video/webm;codecs=vp8", "video/mp4", "video/webm"];
const DOWNLOAD_MS = 60000; /* for which a saved file's address stays valid */

/**
 * @param {Player} player
 * @param {Blob} blob
 * @param {string} extension
 */
function save(player, blob, extension) {
  const download = `tarn-${player.description?.title.replace(/^tarn-/, "")}.${extension}`;
  const href = URL.createObjectURL(blob);
  element("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  showNotice(`saved ${download}`);
}

/** @param {Player} player */
export function savePicture(player) {
  return player.act(async (liquid) => save(player, await liquid.screenshot(), "png"));
}

/** @param {Player} player */
function saveScene(player) {
  return player.act(async (liquid) => {
    const files = await liquid.saveScene();
    if (files.length === 1) save(player, files[0], "ini");
    else save(player, await zip(files), "zip");
  });
}

/** @param {Player} player */
function copyLink(player) {
  return player.act(async (liquid) => {
    const description = await liquid.describe();
    const hash = await writeLink(description);
    if (!hash) throw new Error("A link cannot hold this scene. Save the scene instead.");
    history.replaceState(null, "", hash);
    const isCopied = await navigator.clipboard?.writeText(location.href).then(
      () => true,
      () => false,
    );
    const without = description.files.length > 0 ? `, without ${description.files.join(", ")}` : "";
    showNotice((isCopied ? "the link is copied" : "the link is in the address bar") + without);
  });
}

/** @type {MediaRecorder | undefined} */
let recorder;

/** @param {Player} player */
function startClip(player) {
  const mimeType = CLIP_TYPES.find((type) => window.MediaRecorder?.isTypeSupported(type));
  if (!mimeType) throw new Error("This browser cannot record a clip.");
  const stream = player.liquid.canvas.captureStream();
  const started = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: CLIP_BITS_PER_SECOND });
  /** @type {Blob[]} */
  const parts = [];
  let seconds = 0;
  const count = () => {
    byId("recording-time").textContent = `0:${String(seconds).padStart(2, "0")}`;
    if (++seconds > LONGEST_CLIP_SECONDS) started.stop();
  };
  started.start();
  const timer = setInterval(count, 1000);
  started.ondataavailable = ({ data }) => parts.push(data);
  started.onstop = () => {
    clearInterval(timer);
    for (const track of stream.getTracks()) track.stop();
    recorder = undefined;
    byId("recording").hidden = true;
    byId("record").textContent = "Record a clip";
    const clip = new Blob(parts, { type: mimeType });
    if (clip.size > 0) save(player, clip, mimeType.includes("mp4") ? "mp4" : "webm");
    else showError("The clip has no frames: nothing moved while it was recorded.");
  };
  recorder = started;
  count();
  byId("recording").hidden = false;
  byId("record").textContent = "Stop and save the clip";
  player.liquid.resume();
}

/** @param {Player} player */
export function toggleClip(player) {
  return player.act(() => (recorder ? recorder.stop() : startClip(player)));
}

/** @param {Player} player */
function takeFiles(player) {
  const chooser = byIdAs("chooser", HTMLInputElement);
  const target = byId("drop-target");
  const open = (/** @type {FileList | null | undefined} */ files) => {
    if (!files?.length || !player.description) return;
    showWaiting("Reading the file");
    player.drop([...files]);
  };
  chooser.onchange = () => {
    open(chooser.files);
    chooser.value = "";
  };
  document.onpaste = (event) => open(event.clipboardData?.files);
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.hidden = false;
  };
  document.ondragleave = (event) => (target.hidden ||= !event.relatedTarget);
  document.ondrop = (event) => {
    event.preventDefault();
    target.hidden = true;
    open(event.dataTransfer?.files);
  };
}

export function toggleFullScreen() {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen?.();
  change?.catch(showError);
}

/** @param {Player} player */
export function startFiles(player) {
  const actions = {
    choose: () => byId("chooser").click(),
    "copy-link": copyLink,
    "save-picture": savePicture,
    "save-scene": saveScene,
    record: toggleClip,
    recording: toggleClip,
    "full-screen": toggleFullScreen,
  };
  for (const [id, action] of Object.entries(actions)) {
    byId(id).onclick = () => {
      closeSheet();
      action(player);
    };
  }
  byId("full-screen").hidden = !document.fullscreenEnabled;
  takeFiles(player);
}
