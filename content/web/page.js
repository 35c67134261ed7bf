// Plays the sample on a page. `tools/dev web` builds story.js and story.text beside it.
import { loadStory } from "./story.js";

const SLOT = "saltmere.save";

/** @param {string} id */
const part = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * The catalogs may use tags such as <i>. The engine has escaped the values in them.
 * @param {string} tag
 * @param {string} html
 */
const element = (tag, html) => Object.assign(document.createElement(tag), { innerHTML: html });

async function main() {
  const story = await loadStory();
  const text = story.loadText(await (await fetch("story.text")).arrayBuffer());
  let game = story.start(Date.now());
  let locale = navigator.language;

  /** @param {() => unknown} command */
  function act(command) {
    part("notice").textContent = "";
    try {
      command();
    } catch (error) {
      part("notice").textContent = error instanceof Error ? error.message : String(error);
    }
    show();
  }

  /**
   * @param {string} id
   * @param {string} label
   * @param {boolean} enabled
   * @param {() => void} command
   */
  function button(id, label, enabled, command) {
    return Object.assign(element("button", label), { value: id, disabled: !enabled, onclick: () => act(command) });
  }

  function show() {
    game.useText(text, locale, "html");
    const { stop, speaker, line, choices, location, time } = game.view();
    part("place").innerHTML = `${location ? location.name : ""} · ${game.say(`period.${time.period}`)} · ${time.day}`;
    part("speaker").innerHTML = speaker ? speaker.name : "";
    part("line").innerHTML = line || (stop === "ended" ? "The end." : "");
    part("prompt").hidden = stop !== "input";
    part("choices").replaceChildren(
      ...(stop === "line" ? [button("", "…", true, () => game.advance())] : []),
      ...choices.map(({ id, label, enabled }) => button(id, label, enabled, () => game.choose(id))),
    );
    part("journal").replaceChildren(...game.journal().map((each) => element("li", `${each.name}: ${each.text}`)));
    part("inventory").replaceChildren(...game.inventory().map((each) => element("li", `${each.name} × ${each.count}`)));
    part("back").disabled = game.history() === 0;
    part("load").disabled = localStorage.getItem(SLOT) === null;
  }

  part("prompt").onsubmit = (event) => {
    event.preventDefault();
    const { input } = game.view();
    const typed = part("answer").value;
    part("answer").value = "";
    act(() => game.answer(input && input.type === "integer" ? Number(typed) : typed));
  };
  part("back").onclick = () => act(() => game.rollBack());
  part("save").onclick = () => act(() => localStorage.setItem(SLOT, game.save()));
  part("load").onclick = () => act(() => (game = story.load(localStorage.getItem(SLOT) || "")));
  part("restart").onclick = () => act(() => (game = story.start(Date.now())));
  part("locale").append(...text.locales().map((name) => new Option(name, name, false, locale.startsWith(name))));
  part("locale").onchange = () => act(() => (locale = part("locale").value));
  show();
}

main();
