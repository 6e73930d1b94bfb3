// Starts the real binary on a free port.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export async function startService(variables = {}) {
  const env = { ...process.env, TASKSMITH_BIND: "127.0.0.1:0", ...variables };
  const child = spawn(process.env.TASKSMITH, ["serve", "--workers", "1"], { env, stdio: ["ignore", "ignore", "pipe"] });
  const [line] = await once(createInterface({ input: child.stderr }), "line");
  const { url } = JSON.parse(line);
  return {
    url,
    stop: () => child.kill(),
    async post(path, request) {
      const headers = variables.TASKSMITH_API_KEYS && { Authorization: `Bearer ${variables.TASKSMITH_API_KEYS}` };
      const response = await fetch(url + path, { method: "POST", headers, body: JSON.stringify(request) });
      const reply = await response.json();
      assert.equal(response.status, 200, reply.detail);
      return reply;
    },
  };
}
