// Prints how many random choices a second inkjs makes in a compiled story.
const { Story } = require(process.argv[2]);
const story = new Story(require("fs").readFileSync(process.argv[3], "utf8").replace(/^\uFEFF/, ""));
const wanted = 100000;
const start = performance.now();
for (let choices = 0; choices < wanted; ) {
  while (story.canContinue) story.Continue();
  const offered = story.currentChoices.length;
  if (offered === 0) {
    story.ResetState();
  } else {
    story.ChooseChoiceIndex(Math.floor(Math.random() * offered));
    choices += 1;
  }
}
console.log((1000 * wanted) / (performance.now() - start));
