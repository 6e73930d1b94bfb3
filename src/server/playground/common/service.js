// Calls the service. Paths are relative, so the page also works behind a proxy's prefix.

/** Milliseconds: well over the longest deadline that the page asks for. */
const TIMEOUT = 20_000;
const TRIES_WHEN_BUSY = 4;

/** A problem's `detail` is the message, and its other fields are copied. The page adds a few codes of its own. */
export class Refusal extends Error {
  /** @param {{ code: string, detail?: string }} problem */
  constructor(problem) {
    super(problem.detail);
    Object.assign(this, problem);
  }
}

/**
 * Whether the same call may well work in a moment.
 * @type {(error: { code?: string }) => boolean}
 */
export const isPassing = ({ code }) => ["unreachable", "timeout", "busy"].includes(code);

/** @typedef {{ signal?: AbortSignal, language?: string, authorization?: string }} Call */

/** @type {(path: string, request: object | undefined, call: Call) => Promise<{ response: Response, reply: object }>} */
async function send(path, request, { signal, language, authorization }) {
  const headers = Object.entries({
    "Content-Type": request && "application/json",
    "Accept-Language": language,
    Authorization: authorization,
  }).filter(([, value]) => value);
  const timeout = AbortSignal.timeout(TIMEOUT);
  try {
    const response = await fetch(path, {
      method: request ? "POST" : "GET",
      headers,
      body: JSON.stringify(request),
      signal: AbortSignal.any([timeout, signal].filter(Boolean)),
    });
    // A proxy's own errors are not JSON.
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return { response, reply: isJson ? await response.json() : { code: "unreachable" } };
  } catch {
    throw new Refusal({ code: timeout.aborted ? "timeout" : "unreachable" });
  }
}

/**
 * A POST, or a GET if there is no `request`.
 * @type {(path: string, request?: object, options?: Call) => Promise<object>}
 */
export async function call(path, request, options = {}) {
  for (let tries = 1; ; tries++) {
    const { response, reply } = await send(path, request, options);
    options.signal?.throwIfAborted();
    if (response.status !== 503) {
      if (response.ok && reply.code !== "unreachable") return reply;
      throw new Refusal(reply);
    }
    if (tries === TRIES_WHEN_BUSY) throw new Refusal({ code: "busy" });
    // A class that was refused together should not come back together.
    const seconds = (Number(response.headers.get("Retry-After")) || 1) * (1 + Math.random() / 2);
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
}
