// A teacher's calls, which carry an API key where the service needs one.

import { byId } from "../common/dom.js";
import { Refusal, call } from "../common/service.js";

const KEY_ITEM = "tasksmith-key";

export const forgetKey = () => sessionStorage.removeItem(KEY_ITEM);

/** @type {(path: string, request: object, signal?: AbortSignal, language?: string) => Promise<object>} */
export async function post(path, request, signal, language) {
  for (;;) {
    const key = sessionStorage.getItem(KEY_ITEM);
    try {
      return await call(path, request, { signal, language, authorization: key && `Bearer ${key}` });
    } catch (error) {
      if (error.code !== "unauthorized") throw error;
      if (!(await askForKey(key !== null))) throw new Refusal({ code: "no_key", detail: "This needs an API key." });
    }
  }
}

/**
 * Resolves to whether a key was given.
 * @type {(wasRefused: boolean) => Promise<boolean>}
 */
async function askForKey(wasRefused) {
  const dialog = byId("key-dialog");
  if (!dialog.open) {
    byId("key-error").textContent = wasRefused ? "That key was not accepted." : "";
    byId("key").value = dialog.returnValue = "";
    dialog.showModal();
  }
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (dialog.returnValue !== "use") return false;
  sessionStorage.setItem(KEY_ITEM, byId("key").value.trim());
  return true;
}
