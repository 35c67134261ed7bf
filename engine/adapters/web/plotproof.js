// Wraps the C interface. plotproof-web puts the WebAssembly before this, in base 64.
/* global binary */

const PARTS = { inventory: 1, journal: 2, variables: 3, events: 4 };
const [BOOLEAN, INTEGER] = [1, 2];
const ID_SLOTS = 1 << 18;
const MARKUPS = ["plain", "bbcode", "html"];
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class PlotproofError extends Error {
  constructor(cause, message) {
    super(message);
    this.name = "PlotproofError";
    this.cause = cause;
  }
}

function badArgument(wanted, given) {
  return new PlotproofError("bad_argument", `${wanted} is needed here, not ${String(given)}`);
}

function count(number) {
  if (number !== number >>> 0) throw badArgument("a whole number from 0", number);
  return number;
}

/** Moves strings, results and errors in and out of the module's memory. */
class Bridge {
  constructor(c) {
    this.c = c;
    this.memory = new Uint8Array(c.memory.buffer);
    this.out = c.malloc(4);
    this.tape = new Tape(this);
    this.finalizer = new FinalizationRegistry((free) => free());
  }

  /** A view goes empty when the memory grows. */
  bytes() {
    if (this.memory.length === 0) this.memory = new Uint8Array(this.c.memory.buffer);
    return this.memory;
  }

  /** Calls use(address, size) with a copy of the string or bytes, which ends in a NUL. */
  lend(data, use) {
    const room = typeof data === "string" ? 3 * data.length : data.length;
    const address = this.c.malloc(room + 1);
    if (address === 0) throw new PlotproofError("too_large", "there is no memory for this");
    const memory = this.bytes();
    let size = 0;
    if (typeof data === "string") {
      // Most are IDs, for which the encoder is slow to start.
      for (let code; (code = data.charCodeAt(size)) < 128; ++size) memory[address + size] = code;
      if (size < data.length) size = encoder.encodeInto(data, memory.subarray(address, address + room)).written;
    } else {
      memory.set(data, address);
      size = room;
    }
    memory[address + size] = 0;
    try {
      return use(address, size);
    } finally {
      this.c.free(address);
    }
  }

  withString(text, use) {
    if (typeof text !== "string" || text.includes("\0")) throw badArgument("a string with no NUL", text);
    return this.lend(text, use);
  }

  /** Calls the one of STEM_boolean, STEM_integer and STEM_text that fits the value. */
  withValue(stem, before, value) {
    if (typeof value === "string") return this.withString(value, (text) => this.c[`${stem}_text`](...before, text));
    if (typeof value === "boolean") return this.c[`${stem}_boolean`](...before, value);
    if (value !== (typeof value === "number" ? value | 0 : NaN)) throw badArgument("a boolean, a string or an integer of 32 bits", value);
    return this.c[`${stem}_integer`](...before, value);
  }

  stringAt(address, size = this.bytes().indexOf(0, address) - address) {
    return decoder.decode(this.bytes().subarray(address, address + size));
  }

  takeText(value) {
    if (value === 0) throw new PlotproofError("bad_argument", "it has been freed");
    const text = this.stringAt(this.c.plotproof_value_text(value), this.c.plotproof_value_size(value));
    this.c.plotproof_value_free(value);
    return text;
  }

  takeTree(value) {
    const json = this.takeText(value && this.c.plotproof_value_to_json(value));
    this.c.plotproof_value_free(value);
    return JSON.parse(json);
  }

  check(error) {
    if (error === 0) return;
    const cause = this.stringAt(this.c.plotproof_error_cause(error));
    const message = this.stringAt(this.c.plotproof_error_message(error));
    this.c.plotproof_error_free(error);
    throw new PlotproofError(cause, message);
  }

  /** The handle that a call has left in `out`. */
  made(error) {
    this.check(error);
    return new Uint32Array(this.c.memory.buffer, this.out, 1)[0];
  }
}

/** Reads what tape.cpp writes. */
class Tape {
  constructor(bridge) {
    this.bridge = bridge;
    this.words = new Int32Array(0);
    // The engine's IDs never move, so each address is decoded once, unless another takes its slot.
    this.addresses = new Int32Array(ID_SLOTS);
    this.ids = new Array(ID_SLOTS).fill("");
    this.at = this.textStart = this.textAt = 0;
    this.texts = null;
  }

  skipsNull() {
    return this.words[this.at++] === -1;
  }

  id() {
    const address = this.words[this.at++];
    if (address === -1) return null;
    const size = this.words[this.at++];
    const slot = (address >> 1) & (ID_SLOTS - 1);
    if (this.addresses[slot] !== address || this.ids[slot].length !== size) {
      this.addresses[slot] = address;
      this.ids[slot] = this.bridge.stringAt(address, size);
    }
    return this.ids[slot];
  }

  value() {
    const type = this.words[this.at++];
    if (type === -1) return null;
    const number = this.words[this.at++];
    if (type === BOOLEAN) return number !== 0;
    if (type === INTEGER) return number;
    const start = this.textAt;
    this.textAt += number;
    return this.texts !== null ? this.texts.slice(start, this.textAt) : this.bridge.stringAt(this.textStart + start, number);
  }

  list(element) {
    const list = [];
    for (let left = this.words[this.at++]; left > 0; --left) list.push(element.call(this));
    return list;
  }

  named() {
    return this.skipsNull() ? null : { id: this.id(), name: this.value() };
  }

  cue() {
    return this.skipsNull() ? null : { id: this.id(), values: this.list(this.value) };
  }

  offer() {
    if (this.skipsNull()) return null;
    return { id: this.id(), label: this.value(), enabled: this.value(), days_left: this.value(), cues: this.list(this.cue) };
  }

  variable() {
    if (this.skipsNull()) return null;
    return { id: this.value(), type: this.id(), default: this.value(), min: this.value(), max: this.value() };
  }

  view(address) {
    if (address === 0) throw new PlotproofError("bad_argument", "it has been freed");
    if (this.words.length === 0) this.words = new Int32Array(this.bridge.c.memory.buffer);
    this.at = address >> 2;
    this.textStart = this.words[this.at++];
    this.textAt = 0;
    // In ASCII a byte is a character, so one decoding serves all the texts.
    const size = this.words[this.at++];
    const texts = this.bridge.stringAt(this.textStart, size);
    this.texts = texts.length === size ? texts : null;
    this.skipsNull();
    return {
      stop: this.id(),
      node: this.id(),
      speaker: this.named(),
      line: this.value(),
      cues: this.list(this.cue),
      choices: this.list(this.offer),
      input: this.variable(),
      location: this.named(),
      time: this.skipsNull() ? null : { day: this.value(), period: this.id(), weekday: this.id() },
    };
  }
}

/** It is freed by `free`, or else some time after it is no longer used. */
class Owner {
  constructor(bridge, handle, free) {
    Object.assign(this, { bridge, c: bridge.c, handle, release: free.bind(null, handle) });
    bridge.finalizer.register(this, this.release, this);
  }

  free() {
    if (this.bridge.finalizer.unregister(this)) this.release();
    this.handle = 0;
  }
}

class Text extends Owner {
  locales() {
    return this.bridge.takeTree(this.c.plotproof_text_locales(this.handle));
  }
}

class Game extends Owner {
  advance() {
    this.bridge.check(this.c.plotproof_game_advance(this.handle));
  }

  choose(choice) {
    this.bridge.check(this.bridge.withString(choice, (id) => this.c.plotproof_game_choose(this.handle, id)));
  }

  answer(value) {
    this.bridge.check(this.bridge.withValue("plotproof_game_answer", [this.handle], value));
  }

  writeHost(variable, value) {
    const { bridge } = this;
    bridge.check(bridge.withString(variable, (id) => bridge.withValue("plotproof_game_write", [this.handle, id], value)));
  }

  rollBack(stops = 1) {
    this.bridge.check(this.c.plotproof_game_roll_back(this.handle, count(stops)));
  }

  history() {
    return this.c.plotproof_game_history(this.handle);
  }

  setHistoryLimit(stops) {
    this.bridge.check(this.c.plotproof_game_set_history_limit(this.handle, count(stops)));
  }

  forceDraw(node, arm) {
    this.bridge.check(this.bridge.withString(node, (id) => this.c.plotproof_game_force_draw(this.handle, id, count(arm))));
  }

  useText(text, locale, markup = "plain") {
    if (!(text instanceof Text) || text.bridge !== this.bridge) throw badArgument("a Text of this story", text);
    const use = (name) => this.c.plotproof_game_use_text(this.handle, text.handle, name, MARKUPS.indexOf(markup));
    this.bridge.check(this.bridge.withString(locale, use));
  }

  view() {
    return this.bridge.tape.view(this.c.plotproof_web_view(this.handle));
  }

  say(key) {
    return this.bridge.takeText(this.bridge.withString(key, (id) => this.c.plotproof_game_say(this.handle, id)));
  }

  ask(kind, id) {
    return lookUp(this, this.c.plotproof_game_ask, kind, id);
  }

  save() {
    return this.bridge.takeText(this.c.plotproof_game_save(this.handle));
  }
}

for (const [name, part] of Object.entries(PARTS)) {
  Game.prototype[name] = function () {
    return JSON.parse(this.bridge.takeText(this.c.plotproof_game_read_json(this.handle, part)));
  };
}

function lookUp({ bridge, handle }, call, kind, id) {
  return bridge.takeTree(bridge.withString(kind, (first) => bridge.withString(id, (second) => call(handle, first, second))));
}

class Story extends Owner {
  describe() {
    return this.bridge.takeTree(this.c.plotproof_registry_story(this.handle));
  }

  definition(kind, id) {
    return lookUp(this, this.c.plotproof_registry_definition, kind, id);
  }

  start(seed) {
    if (typeof seed !== "bigint" && !Number.isSafeInteger(seed)) throw badArgument("an integer", seed);
    const error = this.c.plotproof_game_start(this.handle, BigInt(seed), this.bridge.out);
    return new Game(this.bridge, this.bridge.made(error), this.c.plotproof_game_free);
  }

  load(save) {
    const { bridge } = this;
    const error = bridge.withString(save, (json, size) => this.c.plotproof_game_load(this.handle, json, size, bridge.out));
    return new Game(bridge, bridge.made(error), this.c.plotproof_game_free);
  }

  loadText(bytes) {
    const { bridge } = this;
    if (!(bytes instanceof Uint8Array || bytes instanceof ArrayBuffer)) throw badArgument("bytes", bytes);
    const error = bridge.lend(new Uint8Array(bytes), (copy, size) => this.c.plotproof_text_load(copy, size, bridge.out));
    return new Text(bridge, bridge.made(error), this.c.plotproof_text_free);
  }
}

export async function loadStory() {
  const code = atob(binary);
  const bytes = new Uint8Array(code.length);
  for (let index = 0; index < bytes.length; ++index) bytes[index] = code.charCodeAt(index);
  const module = await WebAssembly.compile(bytes);
  // It needs nothing of its host: what it imports is for files, which the web has none of.
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    const refuse = () => {
      throw new PlotproofError("aborted", `the engine has stopped, at ${name}; it may be out of memory`);
    };
    imports[from] = { ...imports[from], [name]: name === "emscripten_notify_memory_growth" ? () => {} : refuse };
  }
  const { exports: c } = await WebAssembly.instantiate(module, imports);
  c._initialize();
  const bridge = new Bridge(c);
  return new Story(bridge, bridge.made(c.plotproof_registry_link(bridge.out)), c.plotproof_registry_free);
}
