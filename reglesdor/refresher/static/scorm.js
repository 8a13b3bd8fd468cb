// Keeps the refresher's progress in a SCORM 1.2 LMS, as `window.refresherStore`. No score or answer is sent.
//
// With no connection, Moodle answers "true" to a commit, loses its values, and never sends the same value
// again in that visit. So writes wait for a connection, and the device keeps a copy until they have gone.
function connectToLms(unsentMessage) {
  const RETRY_MS = 5000;
  const STATUS = "cmi.core.lesson_status";

  // A frame of another origin throws when read, and so does the storage of a sandboxed one.
  function orNull(action) {
    try {
      return action();
    } catch {
      return null;
    }
  }

  function apiAbove(frame) {
    if (!frame) return null;
    const api = orNull(() => frame.API?.LMSInitialize && frame.API);
    return api || (frame.parent === frame ? null : apiAbove(frame.parent));
  }

  const api = apiAbove(window) || apiAbove(window.opener) || apiAbove(window.top.opener);
  const accepted = (reply) => String(reply) === "true";
  if (!api || !accepted(api.LMSInitialize(""))) return;

  const read = (name) => String(api.LMSGetValue(name) ?? "");
  const learner = read("cmi.core.student_id");
  const copyKey = `reglesdor-unsent:${location.pathname}:${learner}`;
  const storage = learner ? orNull(() => localStorage) : null; // a depot's computer is shared
  const copy = storage?.getItem(copyKey) ?? "";
  const stored = read("cmi.suspend_data");
  const statusAtLaunch = read(STATUS);
  const alreadyCompleted = ["completed", "passed"].includes(statusAtLaunch);
  const started = Date.now();

  let state = alreadyCompleted ? stored || copy : copy || stored;
  let complete = alreadyCompleted; // the page also says so at launch, if `state` is full
  let completionWritten = alreadyCompleted;
  let completionInDoubt = false; // only the next launch can be sure to send it again
  let unsent = true;
  let finished = false;

  const notice = document.createElement("p");
  notice.id = "lms-notice";
  notice.setAttribute("role", "alert");
  notice.textContent = unsentMessage;
  notice.style.cssText =
    "position:sticky;top:0;z-index:9;margin:0;padding:.6em 1em;background:#7a1712;color:#fff;font-size:.9em";

  // A phone with one bar still says that it is online. Synchronous, as the LMS's own commit is.
  function lmsAnswers() {
    if (!location.protocol.startsWith("http")) return true; // an LMS's app plays from its own files
    const request = new XMLHttpRequest();
    request.open("HEAD", location.href, false);
    request.setRequestHeader("Cache-Control", "no-cache");
    orNull(() => request.send());
    return request.status > 0 && request.status < 502;
  }

  function sessionTime() {
    const seconds = Math.max(0, Math.round((Date.now() - started) / 1000));
    const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
    return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
  }

  function write() {
    const values = {
      "cmi.core.exit": complete ? "" : "suspend",
      "cmi.core.session_time": sessionTime(),
    };
    if (state) values["cmi.suspend_data"] = state;
    if (!alreadyCompleted) values[STATUS] = complete ? "completed" : "incomplete";
    for (const [name, value] of Object.entries(values)) orNull(() => api.LMSSetValue(name, value));
    return accepted(orNull(() => api.LMSCommit("")));
  }

  function sendCompletion() {
    if (!lmsAnswers()) return;
    unsent = !write();
    completionWritten = true;
    completionInDoubt = unsent || !lmsAnswers();
  }

  function send() {
    if (finished || !unsent) return;
    orNull(() => storage.setItem(copyKey, state)); // first, since the page may be closed while a commit hangs
    if (navigator.onLine) {
      if (complete && !completionWritten) sendCompletion();
      else unsent = !write();
    }
    if (!unsent && !completionInDoubt) {
      storage?.removeItem(copyKey); // or it would complete next year's attempt
      notice.remove();
    } else if (complete && !alreadyCompleted && !notice.isConnected) {
      document.body.prepend(notice);
    }
  }

  function finish(event) {
    if (finished || event.persisted) return;
    finished = true;
    write(); // even with no connection: an LMS's app keeps it for later
    orNull(() => api.LMSFinish(""));
  }

  window.refresherStore = {
    load: () => state,
    save(newState, allAnswered) {
      state = newState;
      complete ||= allAnswered;
      unsent = true;
      send();
    },
  };
  addEventListener("online", send);
  addEventListener("pagehide", finish);
  setInterval(send, RETRY_MS);
  send();
}
