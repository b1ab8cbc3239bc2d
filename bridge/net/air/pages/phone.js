// The story as text, for phones and screen readers. All that people typed goes into the page as text nodes.

const GOAL_MARKS = { open: "◇", met: "◆", lost: "✕" };
// A longer one would fill the page in large capitals.
const LONGEST_HEADLINE = 70;

const byId = (id) => document.getElementById(id);
const shown = new Map();

// `selector` is a tag, perhaps with a class, and `role` is the name of one of the theme's colours.
function make(selector, role, ...children) {
  const [tag, className = ""] = selector.split(".");
  const element = Object.assign(document.createElement(tag), { className });
  if (role) element.style.setProperty("--ink", `var(--${role})`);
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

function isNew(name, data) {
  const [before, now] = [shown.get(name), JSON.stringify(data)];
  shown.set(name, now);
  return now !== before;
}

// Only a part that has changed is made again, so that a screen reader is told only the news and focus stays put.
function fill(id, data, build) {
  if (isNew(id, data)) byId(id).replaceChildren(...build(data).filter(Boolean));
}

function fillList(id, heading, items, build) {
  fill(id, items, () => (items.length ? [heading && make("h2", "", heading), make("ul", "", ...items.map(build))] : []));
}

function faces(dice) {
  return dice.map((die) => make("li", die.role, make("b", "", die.face), " ", make("span", "", die.score)));
}

function dice({ who, title, dice, result, role, extras, rows }, headline) {
  const about = [who, title].filter(Boolean).join(" · ");
  const heading = !headline?.text.startsWith(about) && make("h2", "", about);
  const verdict = make("p", role, result, ...extras.flatMap((extra) => [", ", make("span", extra.role, extra.text)]));
  const others = rows.map((row) => make("ul.lesser", "", make("li", "dim", row.name), ...faces(row.dice)));
  return make("div.roll", "", heading, make("ul", "", ...faces(dice)), verdict, ...others);
}

function ship({ name, role, status, bars }) {
  const gauges = bars.map(({ name, now, most }) => {
    const bar = make("i", "");
    bar.style.setProperty("--share", `${most ? (100 * now) / most : 0}%`);
    return make("p.gauge", "", make("span", "", name), " ", bar, make("b", "", most === 100 ? `${now}%` : `${now}/${most}`));
  });
  return make("li", role, make("h3", "", name, " ", make("span", "", status)), ...gauges);
}

function showPoll(poll, voted, vote) {
  const { number, question = "", options = [], seconds, verdict, chosen } = poll ?? {};
  byId("poll").classList.toggle("asked", Boolean(poll));
  byId("clock").parentElement.hidden = !poll;
  const total = options.reduce((sum, option) => sum + option.votes, 0);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  byId("clock").textContent = `${seconds ? `Vote 1-${options.length} · ${time}` : verdict || "Voting closed"} · ${total} ${total === 1 ? "vote" : "votes"}`;
  // A screen reader does not follow the clock, so it is told the verdict here.
  const spoken = [verdict, options[chosen]?.text].filter(Boolean).join(". ");
  fill("question", [number, question, spoken], () => [question, spoken && make("span.unseen", "", ` ${spoken}`)]);
  fill("options", [number, options.map(({ text }) => text)], () =>
    options.map(({ text }, place) => {
      const button = make("button", "", make("b", "", place + 1), " ", make("span", "", text), " ", make("data", ""));
      return Object.assign(button, { onclick: () => vote(place + 1) });
    }),
  );
  options.forEach(({ votes }, place) => {
    const button = byId("options").children[place];
    button.disabled = !seconds;
    button.classList.toggle("chosen", place === chosen);
    button.setAttribute("aria-pressed", voted === place + 1);
    button.style.setProperty("--share", `${total ? (100 * votes) / total : 0}%`);
    button.lastChild.textContent = votes;
  });
  if (isNew("room", [number, innerWidth, innerHeight])) {
    const { classList } = byId("poll").parentElement;
    classList.remove("beside");
    classList.toggle("beside", byId("poll").scrollHeight > innerHeight / 2);
  }
}

export function showStory(story, voted, vote) {
  const { headline, passage, roll, setting = [], choices = [], ships = [], counters = [], goals = [], lines = [], poll } = story;
  byId("title").textContent = story.stand_by ? "Stand by" : story.title;
  byId("place").textContent = story.alert ? `${story.alert} alert` : (story.place ?? "");
  fill("story", [story.stand_by, headline, passage, roll], () => [
    story.stand_by && make("p.passage", "", "The broadcast begins in a moment."),
    headline?.text && make(headline.text.length > LONGEST_HEADLINE ? "p.news" : "p.headline", headline.role, headline.text),
    passage && make("p.passage", "", passage),
    roll && dice(roll, headline),
  ]);
  fill("setting", setting, () => setting.flatMap(({ title, text }) => [make("h2", "", title), make("p.passage", "", text)]));
  fillList("choices", "Choices", poll ? [] : choices, (text) => make("li", "", text));
  fillList("ships", "Status", ships, ship);
  fillList("counters", "", counters, ({ name, value, role }) => make("li", role, make("span", "", name), " ", make("b", "", value)));
  fillList("goals", "Goals", goals, ({ text, state }) => {
    const mark = Object.assign(make("span", "", GOAL_MARKS[state]), { role: "img", ariaLabel: state });
    return make("li", { met: "good", lost: "bad" }[state], mark, " ", text);
  });
  fillList("lines", "Log, latest first", [...lines].reverse(), ({ text, role }) => make("li", role, text));
  showPoll(poll, voted, vote);
}
