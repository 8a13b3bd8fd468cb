// scorm-again as `window.API`, refusing what it tolerates and other LMSs do not, and saving as Moodle does:
// a commit sends only what changed since the last one, and answers "true" even if that never arrives.
function startLms(saved) {
  const runtime = new Scorm12API({ logLevel: 5 });
  runtime.loadFromFlattenedJSON(saved);
  const formats = {
    "cmi.core.lesson_status": /^(incomplete|completed)$/,
    "cmi.core.exit": /^(suspend|)$/,
    "cmi.core.session_time": /^\d{2,4}:[0-5]\d:[0-5]\d$/,
    "cmi.suspend_data": /^[A-Za-z][ -~]{0,4095}$/,
  };
  const lms = (window.lms = { saved, faults: [], finished: false, reachable: true });
  const known = { ...saved };
  let changed = {};

  function call(name, element, value) {
    if (lms.finished) lms.faults.push(`${name} after LMSFinish`);
    const reply = runtime[name](element, value);
    if (runtime.LMSGetLastError() !== "0") lms.faults.push(`${name} ${element}: ${runtime.LMSGetLastError()}`);
    if (name === "LMSSetValue") {
      if (!formats[element]?.test(value)) lms.faults.push(`${element} = ${value}`);
      if (known[element] === "completed" && value !== "completed") lms.faults.push("completion taken back");
      if (known[element] !== value) changed[element] = known[element] = value;
    }
    if (name === "LMSCommit" || name === "LMSFinish") {
      if (navigator.onLine && lms.reachable) Object.assign(saved, changed);
      changed = {};
      lms.finished = name === "LMSFinish";
    }
    return reply;
  }

  const names = ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"];
  window.API = Object.fromEntries(names.map((name) => [name, call.bind(null, name)]));
}
