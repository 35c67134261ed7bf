// Prints how many random choices a second the module makes, reading the view at each stop.
import fs from "fs";
import { loadStory } from "./story.js";

loadStory().then((story) => {
  const text = story.loadText(fs.readFileSync("story.text"));
  const begin = () => {
    const fresh = story.start(1);
    fresh.useText(text, "en");
    return fresh;
  };
  const wanted = 500000;
  const start = performance.now();
  let game = begin();
  for (let made = 0; made < wanted; ) {
    const { stop, choices } = game.view();
    if (stop === "line") {
      game.advance();
    } else if (choices.length > 0) {
      game.choose(choices[Math.floor(Math.random() * choices.length)].id);
      made += 1;
    } else {
      game.free();
      game = begin();
    }
  }
  console.log((1000 * wanted) / (performance.now() - start));
});
