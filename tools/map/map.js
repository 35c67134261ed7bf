// Only one sheet is drawn at a time, and the story's text only ever becomes text nodes.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { boxes, sheets, findings, changes = [] } = data;
const LIST_STEP = 200;
let shownSheet = null;

for (const sheet of sheets) {
  for (const [index, isLink] of sheet.frames) {
    if (!isLink) boxes[index].sheet = sheet;
  }
}
boxes.forEach((box, index) => box.next.forEach((to) => (boxes[to].previous ??= []).push(index)));
for (const finding of findings.filter((each) => each.box !== null)) {
  (boxes[finding.box].findings ??= []).push(finding);
  if (boxes[finding.box].sheet.severity !== "error") boxes[finding.box].sheet.severity = finding.severity;
}
for (const change of changes.filter((each) => each.box !== null)) {
  (boxes[change.box].changes ??= []).push(change);
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function button(title, note, action, className = "") {
  const made = element("button", className, title, note ? element("small", "", note) : "");
  made.onclick = action;
  return made;
}

function gist(box) {
  return (box.rows.find(([style]) => style === "text") ?? box.rows[0])[1];
}

function drawBox([index, isLink, left, top, width, height]) {
  const box = boxes[index];
  const made = isLink
    ? element("div", "box link", `↪ ${box.id}`)
    : element("div", `box ${box.kind}`, ...box.rows.map(([style, text]) => element("div", style, text)));
  if (!isLink) {
    made.id = `box${index}`;
    made.classList.toggle("unreachable", "unreachable" in box);
    made.classList.toggle("changed", "changes" in box);
    box.findings?.forEach((finding) => made.classList.add(finding.severity));
  }
  for (const [side, pixels] of Object.entries({ left, top, width, height })) made.style[side] = `${pixels}px`;
  made.onclick = () => showBox(index, isLink);
  return made;
}

function drawArrow(shape) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", shape);
  return path;
}

function showBox(index, scrolls = true) {
  if (index === null) return;
  const box = boxes[index];
  if (box.sheet !== shownSheet) {
    shownSheet = box.sheet;
    byId("title").textContent = shownSheet.title;
    Object.assign(byId("sheet").style, { width: `${shownSheet.width}px`, height: `${shownSheet.height}px` });
    byId("arrows").replaceChildren(...shownSheet.arrows.map(drawArrow));
    byId("boxes").replaceChildren(...shownSheet.frames.map(drawBox));
  }
  document.querySelector(".box.current")?.classList.remove("current");
  byId(`box${index}`).classList.add("current");
  if (scrolls) byId(`box${index}`).scrollIntoView({ block: "center", inline: "center" });
  const elsewhere = (box.previous ?? []).filter((from) => boxes[from].sheet !== box.sheet);
  byId("details").replaceChildren(
    ...(box.unreachable ? [element("p", "", "No player can come here.")] : []),
    ...(box.findings ?? []).map(findingButton),
    ...(box.changes ?? []).map(changeButton),
    ...elsewhere.slice(0, LIST_STEP).map((from) => button(`↩ from ${boxes[from].id}`, "", () => showBox(from))),
  );
}

// The first few, and a button for more.
function paged(items, draw, from = 0) {
  const rows = items.slice(from, from + LIST_STEP).map(draw);
  const left = items.length - from - LIST_STEP;
  const more = button(`${left} more…`, "", () => more.replaceWith(...paged(items, draw, from + LIST_STEP)));
  return items.length === 0 ? [element("p", "", "None.")] : left > 0 ? [...rows, more] : rows;
}

function showList(...rows) {
  byId("list").replaceChildren(...rows);
  byId("list").scrollTop = 0;
}

function boxButton(index) {
  const box = boxes[index];
  const logic = box.rows.filter(([style]) => style === "guard" || style === "effect");
  return button(gist(box), [box.id, ...logic.map(([, text]) => text)].join("\n"), () => showBox(index));
}

function findingButton(finding) {
  return button(finding.message, `${finding.rule}, ${finding.place}`, () => showFinding(finding), finding.severity);
}

function changeButton({ how, name, impact, fields, box }) {
  return button(`${how} ${name} (${impact})`, fields.join("\n"), () => showBox(box));
}

function witnessRows(finding) {
  let position = -1;
  const go = (to) => {
    position = Math.max(0, Math.min(steps.length - 1, to));
    steps.forEach((row, index) => row.classList.toggle("current", index === position));
    steps[position].scrollIntoView({ block: "nearest" });
    showBox(stops[position].box);
  };
  const stops = [...finding.witness, { step: `Then: ${finding.outcome}`, note: "", box: finding.box }];
  const steps = stops.map(({ step, note, box }, index) => {
    const isChoice = step.startsWith("choose") && box !== null;
    return button(`${index + 1}. ${isChoice ? gist(boxes[box]) : step}`, note, () => go(index), note ? "error" : "");
  });
  const next = button("Next step", "", () => go(position + 1));
  next.id = "next-step";
  const stepper = element("p", "stepper", button("Back", "", () => go(position - 1)), next);
  return [element("h3", "", "How a player comes to it"), stepper, ...steps];
}

function showFinding(finding) {
  markTab("Findings");
  showList(
    element("h3", "", `${finding.severity}: ${finding.rule}`),
    element("p", "", finding.message),
    element("p", "", element("small", "", `${finding.place}\nTo mend it: ${finding.help}`)),
    ...(finding.witness ? witnessRows(finding) : []),
  );
  showBox(finding.box);
}

function stateButton({ name, readers, writers }) {
  return button(name, `written in ${writers.length}, read in ${readers.length}`, () =>
    showList(
      element("h3", "", `${name} is written by`),
      ...paged(writers, boxButton),
      element("h3", "", "and read by"),
      ...paged(readers, boxButton),
    ),
  );
}

function sheetButton(sheet) {
  const [first] = sheet.frames[0];
  return button(sheet.title, gist(boxes[first]), () => showBox(first), sheet.severity);
}

const tabs = {
  Scenes: () => paged(sheets, sheetButton),
  Findings: () => paged(findings, findingButton),
  State: () => paged(data.state, stateButton),
};
if ("release" in data) {
  tabs.Changes = () => [element("h3", "", `Since ${data.release}`), ...paged(changes, changeButton)];
}

function markTab(name) {
  for (const tab of byId("tabs").children) tab.classList.toggle("current", tab.id === name);
}

function showTab(name) {
  markTab(name);
  showList(...tabs[name]());
}

byId("search").oninput = ({ target }) => {
  const wanted = target.value.trim().toLowerCase();
  if (wanted === "") return showTab("Scenes");
  const matches = (text) => text.toLowerCase().includes(wanted);
  const found = [...boxes.keys()].filter((index) => boxes[index].rows.some(([, text]) => matches(text)));
  markTab(null);
  showList(...data.state.filter(({ name }) => matches(name)).slice(0, 5).map(stateButton), ...paged(found, boxButton));
};
byId("zoom").oninput = ({ target }) => (byId("sheet").style.zoom = target.value / 100);

document.title = byId("story").textContent = data.story;
byId("summary").textContent = data.summary;
for (const id of Object.keys(tabs)) {
  byId("tabs").append(Object.assign(button(id, "", () => showTab(id)), { id }));
}
showTab("Scenes");
if (sheets.length > 0) showBox(sheets[0].frames[0][0]);
