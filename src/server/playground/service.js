// Calls the service. Paths are relative, so the page also works behind a proxy's prefix.

import { byId } from "./dom.js";

const KEY_ITEM = "tasksmith-key";

/** @type {(path: string, request: object, signal: AbortSignal) => Promise<object>} */
export async function post(path, request, signal) {
  for (;;) {
    const key = sessionStorage.getItem(KEY_ITEM);
    const headers = { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) };
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(request), signal }).catch(() => {
      throw new Error("The service cannot be reached. Check the connection, and try again.");
    });
    if (response.status === 401 && (await askForKey(key !== null))) continue;
    const reply = await response.json().catch(() => null);
    signal.throwIfAborted();
    if (response.ok && reply) return reply;
    throw new Error(reply?.detail ?? `The service answered with status ${response.status}. Try again.`);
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
