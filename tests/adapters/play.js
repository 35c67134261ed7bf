// Takes a JSON list of steps in the sample's module, tries some wrong calls, and prints the save.
import assert from "assert";
import fs from "fs";
import { loadStory } from "./story.js";

loadStory().then((story) => {
  const game = story.start(0);
  const passLines = () => {
    for (;;) {
      // The view takes a quicker way than JSON, and must come to the same.
      const json = game.bridge.takeText(game.c.plotproof_game_read_json(game.handle, 0));
      assert.deepStrictEqual(game.view(), JSON.parse(json));
      if (game.view().stop !== "line") return;
      game.advance();
    }
  };
  game.useText(story.loadText(fs.readFileSync(process.argv[3])), "de");
  const first = game.save();
  assert.throws(() => game.choose("é".repeat(100000000)), { cause: "wrong_command" });
  assert.throws(() => game.answer(1.5), { cause: "bad_argument" });
  assert.throws(() => game.rollBack(-1), { cause: "bad_argument" });
  assert.throws(() => story.load("{"), { cause: "truncated" });
  assert.throws(() => story.loadText(new Uint8Array(9)), { cause: "malformed" });
  assert.equal(game.save(), first);
  for (const { verb, value, draws } of JSON.parse(process.argv[2])) {
    passLines();
    for (const [node, arm] of draws) game.forceDraw(node, arm);
    game[verb](value);
  }
  passLines();
  assert.deepEqual(game.events().pop(), { type: "story_ended" });
  assert.equal(story.load(first).ask("item", "coin"), story.definition("item", "coin").initial);
  process.stdout.write(game.save());
  game.free();
  game.free();
  assert.throws(() => game.view(), { cause: "bad_argument" });
});
