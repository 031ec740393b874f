// Files on their way in and out.

import { refusal } from "../api.js";
import { fromBase64 } from "../base64.js";
import { download, input } from "../dom.js";

/** @import { Answer } from "../api.js" */
/** @import { Packed } from "./course.js" */

/** For a class, or its gradebook. */
export const MOST_MEBIBYTES = 64;

/** @param {File} file @returns {Promise<Packed>} */
function pack(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ name: file.name, base64: `${reader.result}`.split("base64,")[1] ?? "" });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

/**
 * @param {File[]} files
 * @param {number} mebibytes The most that they may have together.
 * @returns {Promise<Answer<{files: Packed[]}>>}
 */
export async function packAll(files, mebibytes) {
  if (files.reduce((bytes, file) => bytes + file.size, 0) > mebibytes * 2 ** 20) {
    return refusal(`that is past the page’s limit of ${mebibytes} MiB`, "use the command for it");
  }
  try {
    return { ok: true, faults: [], files: await Promise.all(files.map(pack)) };
  } catch {
    return refusal("that cannot be read as a file", "choose it again, or zip it if it is a folder");
  }
}

/** @param {File} file */
export const isZip = (file) => /\.zip$/i.test(file.name);

/** @param {Packed} file */
export function save({ name, base64 }) {
  download(new Blob([fromBase64(base64)]), name);
}

/**
 * @param {string} id A field for files.
 * @param {(files: File[]) => void} take
 */
export function onChosen(id, take) {
  input(id).addEventListener("change", () => {
    const files = [...(input(id).files ?? [])];
    // Otherwise the same file could not be chosen twice.
    input(id).value = "";
    if (files.length) take(files);
  });
}
