export type Value = boolean | number | string;
export type Outcome = "none" | "completed" | "failed";
export type Kind =
  | "node" | "choice" | "variable" | "character" | "location" | "item" | "quest"
  | "stage" | "period" | "weekday" | "invariant" | "goal" | "migration" | "constant";

export interface Cue { id: string; values: (number | string)[] }
export interface Named { id: string; name: string }
export interface Time { day: number; period: string | null; weekday: string | null }
export interface Offer { id: string; label: string; enabled: boolean; days_left: number; cues: Cue[] }
export interface Holding extends Named { count: number }
export interface JournalEntry extends Named { stage: string; text: string; outcome: Outcome }
export interface Variable {
  id: string;
  type: "boolean" | "integer" | "text";
  default: Value;
  min: number | null;
  max: number | null;
}

export interface View {
  stop: "line" | "menu" | "input" | "sandbox" | "ended";
  node: string | null;
  speaker: Named | null;
  line: string | null;
  cues: Cue[];
  choices: Offer[];
  input: Variable | null;
  location: Named | null;
  time: Time;
}

export type StoryEvent =
  | { type: "advanced" | "sandbox_entered" | "story_ended" }
  | { type: "chose"; choice: string }
  | { type: "answered"; value: Value }
  | { type: "host_wrote"; variable: string; value: Value }
  | { type: "rolled_back"; stops: number }
  | { type: "node_entered"; node: string; cues: Cue[] }
  | { type: "choice_taken"; choice: string; cues: Cue[] }
  | { type: "arm_drawn"; node: string; arm: number }
  | { type: "called" | "returned"; caller: string }
  | { type: "variable_changed"; variable: string; before: Value; after: Value }
  | { type: "item_changed"; item: string; before: number; after: number }
  | { type: "stage_reached"; quest: string; stage: string; outcome: Outcome }
  | { type: "moved"; location: string }
  | { type: "time_passed"; time: Time };

export interface Definitions {
  node: { id: string; speaker: string | null; line_key: string | null; choices: Definitions["choice"][] };
  choice: { id: string; label_key: string };
  character: { id: string; name_key: string };
  location: { id: string; name_key: string };
  item: { id: string; name_key: string; initial: number; limit: number; clamped: boolean };
  quest: { id: string; name_key: string; stages: { id: string; journal_key: string; outcome: Outcome }[] };
  variable: Variable;
}

/** A call that throws this has changed nothing. */
export class PlotproofError extends Error {
  /** Such as "unavailable" or "newer_release". */
  cause: string;
}

export interface Text {
  /** The source locale comes first. */
  locales(): string[];
  free(): void;
}

export interface Game {
  advance(): void;
  choose(choice: string): void;
  answer(value: Value): void;
  writeHost(variable: string, value: Value): void;
  rollBack(stops?: number): void;
  /** How many stops it can roll back. */
  history(): number;
  setHistoryLimit(stops: number): void;
  /** For tests: decides a draw of the next command. Arms are counted from 0. */
  forceDraw(node: string, arm: number): void;

  view(): View;
  inventory(): Holding[];
  journal(): JournalEntry[];
  variables(): { id: string; value: Value }[];
  /** Those of the last command, or of the start or load. */
  events(): StoryEvent[];
  /** A value, a count, or whether a node was visited or a choice chosen. */
  ask(kind: "variable" | "constant" | "item" | "node" | "choice", id: string): Value | null;

  /** From now on, lines, labels and names are prose in this locale, and no longer keys. */
  useText(text: Text, locale: string, markup?: "plain" | "bbcode" | "html"): void;
  say(key: string): string;

  save(): string;
  /** Gives its memory back now, and not when it is collected. */
  free(): void;
}

export interface Story {
  describe(): { id: string; fingerprint: string } & Record<Kind, string[]>;
  definition<K extends keyof Definitions>(kind: K, id: string): Definitions[K] | null;
  start(seed: number | bigint): Game;
  load(save: string): Game;
  /** What `text compile` wrote. */
  loadText(bytes: Uint8Array | ArrayBuffer): Text;
  free(): void;
}

export function loadStory(): Promise<Story>;
