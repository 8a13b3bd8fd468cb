// Reads what is visible under an element, with a voice of this computer. It imports nothing and knows no page.

// Voices say « kilomètre ache ». Each symbol has its singular and its plural, and a third word if 1 has a gender.
const UNITS = {
  fr: {
    "km/h": ["kilomètre-heure", "kilomètres-heure"],
    "m/s": ["mètre par seconde", "mètres par seconde"],
    "mg/l": ["milligramme par litre", "milligrammes par litre"],
    "g/l": ["gramme par litre", "grammes par litre"],
    km: ["kilomètre", "kilomètres"],
    m: ["mètre", "mètres"],
    cm: ["centimètre", "centimètres"],
    mm: ["millimètre", "millimètres"],
    t: ["tonne", "tonnes", "une"],
    kg: ["kilo", "kilos"],
    g: ["gramme", "grammes"],
    mg: ["milligramme", "milligrammes"],
    l: ["litre", "litres"],
    cl: ["centilitre", "centilitres"],
    ml: ["millilitre", "millilitres"],
    h: ["heure", "heures", "une"],
    min: ["minute", "minutes", "une"],
    s: ["seconde", "secondes", "une"],
    V: ["volt", "volts"],
    dB: ["décibel", "décibels"],
    "°C": ["degré", "degrés"],
    "%": ["pour cent", "pour cent"],
    "€": ["euro", "euros"],
  },
  en: {
    "km/h": ["kilometre per hour", "kilometres per hour"],
    mph: ["mile per hour", "miles per hour"],
    "m/s": ["metre per second", "metres per second"],
    "mg/l": ["milligram per litre", "milligrams per litre"],
    "g/l": ["gram per litre", "grams per litre"],
    km: ["kilometre", "kilometres"],
    m: ["metre", "metres"],
    cm: ["centimetre", "centimetres"],
    mm: ["millimetre", "millimetres"],
    t: ["tonne", "tonnes"],
    kg: ["kilo", "kilos"],
    g: ["gram", "grams"],
    mg: ["milligram", "milligrams"],
    l: ["litre", "litres"],
    cl: ["centilitre", "centilitres"],
    ml: ["millilitre", "millilitres"],
    h: ["hour", "hours"],
    min: ["minute", "minutes"],
    s: ["second", "seconds"],
    V: ["volt", "volts"],
    dB: ["decibel", "decibels"],
    "°C": ["degree Celsius", "degrees Celsius"],
    "%": ["per cent", "per cent"],
    "€": ["euro", "euros"],
  },
};
const SPACED_THOUSANDS = /(?<=\d)[\u00a0\u202f](?=\d{3}(?!\d))/g;
// The whole word after a number, so that « 2 s’arrêtent » holds no seconds.
const QUANTITY = /(\d+(?:[.,]\d+)?)\s?([%€]|°?\p{L}[\p{L}/’'²³-]*)/gu;
const LONE_RATIO = /\b[a-z]+\/[a-z]\b/gi;

const withoutRegion = (tag) => tag.toLowerCase().split(/[-_]/)[0];

export function spellOut(text, language) {
  const tongue = withoutRegion(language);
  const units = new Map(Object.entries(UNITS[tongue] ?? {}));
  const wordsFor = (symbol) => units.get(symbol.replace(/L$/, "l")); // a litre is written both ways
  function quantity(written, number, symbol) {
    if (!wordsFor(symbol)) return written;
    const [singular, plural, one = "1"] = wordsFor(symbol);
    const isSingular = tongue === "fr" ? Number(number.replace(",", ".")) < 2 : number === "1";
    return `${number === "1" ? one : number} ${isSingular ? singular : plural} `; // « 4h30 » goes on
  }
  return text
    .replace(SPACED_THOUSANDS, "")
    .replace(QUANTITY, quantity)
    .replace(LONE_RATIO, (symbol) => wordsFor(symbol)?.[1] ?? symbol)
    .replace(/\s+/g, " ")
    .replace(/ (?=[.,)]|$)/g, "");
}

// Never an online voice, which would send the text to a server. A browser lists its voices some seconds after
// it is first asked.
export function localVoice(language) {
  const voices = (globalThis.speechSynthesis?.getVoices() ?? []).filter(
    (voice) => voice.localService && withoutRegion(voice.lang) === withoutRegion(language),
  );
  const home = new Intl.Locale(withoutRegion(language)).maximize().region; // France, rather than Canada
  return voices.find((voice) => voice.default) ?? voices.find((voice) => voice.lang.endsWith(home)) ?? voices[0];
}

// A line for each visible element that matches. A comma marks where the layout breaks, as after a choice's letter.
export function visibleLines(root, selector) {
  const spoken = (element) =>
    element.innerText.replace(/[✓✕]/g, "").trim().replace(/(?<![\s.,:;!?])\s*\n\s*/g, ", ").replace(/\s+/g, " ");
  return [...root.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility({ visibilityProperty: true }))
    .map(spoken)
    .filter(Boolean);
}

// `onChange` is called when it starts and when it falls silent; `onError` when the voice fails.
export function speaker(language, { onChange = () => {}, onError = () => {} } = {}) {
  let queue = []; // also keeps the utterances from being collected before their end

  function stop() {
    if (!queue.length) return; // the browser has one queue: another page may be speaking
    queue = [];
    speechSynthesis.cancel();
    onChange();
  }

  function ended({ target, error }) {
    if (!queue.includes(target) || (!error && target !== queue.at(-1))) return;
    const failed = error && !["interrupted", "canceled"].includes(error);
    if (failed) {
      stop();
      onError(error);
    } else {
      queue = [];
      onChange();
    }
  }

  // False if there is no voice.
  function say(lines) {
    const voice = localVoice(language);
    if (!voice) return false;
    const settings = { voice, lang: voice.lang, rate: 0.9, onend: ended, onerror: ended };
    queue = lines.map((line) => Object.assign(new SpeechSynthesisUtterance(spellOut(line, language)), settings));
    speechSynthesis.cancel();
    for (const utterance of queue) speechSynthesis.speak(utterance);
    onChange();
    return true;
  }

  localVoice(language); // starts the listing
  addEventListener("pagehide", stop);
  return { say, stop, read: (root, selector) => say(visibleLines(root, selector)), isSpeaking: () => queue.length > 0 };
}
