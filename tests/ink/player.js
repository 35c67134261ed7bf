// Prints random playthroughs of a compiled ink story: INKJS STORY.json RUNS [POSITIONS TO CHOOSE...]
const [inkjs, file, runs, ...given] = process.argv.slice(2);
const story = new (require(inkjs).Story)(require("fs").readFileSync(file, "utf8").replace(/^\uFEFF/, ""));
const MOST_CHOICES = 200;
let dice = 1;
let isAlive;
story.onError = (message) => (isAlive &&= message.includes("WARNING"));
const shown = (text, tags) => text + (tags ?? []).map((tag) => `\t#${tag}`).join("");

for (let run = 0; run < Number(runs); run++) {
  story.ResetState();
  story.state.storySeed = run * 7919;
  isAlive = true;
  const lines = [];
  for (let choices = 0; choices < MOST_CHOICES; choices++) {
    while (story.canContinue) {
      const text = story.Continue().replace(/\n$/, "");
      if (text !== "") lines.push(shown(text, story.currentTags));
    }
    const offers = story.currentChoices;
    if (offers.length === 0) break;
    const picked = given.shift() ?? (dice = (dice * 48271) % 2147483647) % offers.length;
    lines.push(...offers.map((offer) => shown(`* ${offer.text}`, offer.tags)), `> ${picked}`);
    story.ChooseChoiceIndex(Number(picked));
  }
  console.log([...lines, isAlive ? "=== end" : "=== dead end"].join("\n"));
}
