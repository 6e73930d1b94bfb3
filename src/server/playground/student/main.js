// The student's view: the desk alone, for the task in the address.

import { Lane, byId } from "../common/dom.js";
import { call } from "../common/service.js";
import { language, speak } from "../common/words.js";
import { explain, open, startDesk } from "./desk.js";
import { Ladders, rungAt } from "./ladder.js";

const ladders = new Ladders("student");
const lane = new Lane((error) => (language ? explain(error) : byId("link-error").dataset.wordless));

startDesk({
  ladders,
  post: (path, request, { grant = "open" }, signal) =>
    call(path, request, { authorization: `Grant ${grant}`, language, signal }),
  onSolved(rung, code) {
    // Only the origins that the operator lists can frame this page, so only they can hear this.
    const isStep = rung !== ladders.rungs.at(-1);
    parent.postMessage({ type: isStep ? "tasksmith:step-solved" : "tasksmith:solved", task: rung.task, code }, "*");
  },
});

function followAddress() {
  lane.run(document.body, byId("link-error"), async (signal) => {
    const address = new URLSearchParams(location.hash.slice(1));
    try {
      await speak(address.get("language") ?? undefined, signal);
      const linked = rungAt(address);
      // A newer link to a task that this tab knows brings a newer grant.
      await open(Object.assign(ladders.find(linked) ?? {}, linked), signal, true);
    } catch (error) {
      if (!signal.aborted) byId("task").hidden = byId("work").hidden = true;
      throw error;
    }
  });
}

addEventListener("hashchange", followAddress);
followAddress();
