// The referee's end of a line: who is following, and telling them what has changed.
import { keepLine } from "./line-keeper.js";
import { ASK_MS, LONGEST_ASKING, LONGEST_NAME, newId, SILENCE_MS } from "./protocol.js";
import { signer } from "./signing.js";
import { turnFails } from "./turn-server.js";

const MOST_FOLLOWERS = 24;
const MOST_ASKED = 20; // by one phone in ASK_MS
const LONGEST_ID = 64;
const RELAY_PATIENCE_MS = 8000;
const TRY_TURN_AGAIN_MS = 15_000;
const FAREWELL_MS = 500;

const isShort = (text, most) => typeof text === "string" && text.length <= most;

// `onNews` is given the fields of Python's Phones as they change, and `onChoice` a choice and a name.
export function host(invitation, { onNews, onChoice }) {
  const followers = new Map(); // by peer: name, heardAt, asked, isCatchingUp
  const signing = signer(invitation);
  let view = { id: "", parts: {} };
  let inOrder = Promise.resolve();
  let relayedAt = Date.now();
  let turnFailed = false;
  let isClosed = false;
  let lastNews;

  function tell(message, to) {
    const signed = signing.then((sign) => sign(JSON.stringify(message)));
    const turn = inOrder.then(() => signed);
    inOrder = turn;
    return turn.then((text) => line.send(text, to));
  }

  async function answer(peer, follower, { nonce, has }) {
    if (!view.id || has === view.id || follower.isCatchingUp) return tell({ nonce }, peer);
    follower.isCatchingUp = true;
    await tell({ nonce, from: has, to: view.id, parts: view.parts }, peer);
    follower.isCatchingUp = false;
  }

  function onMessage(text, peer) {
    const { nonce, has, name, choice = "" } = JSON.parse(text);
    if (![nonce, has, choice].every((each) => isShort(each, LONGEST_ID))) return false;
    if (!isShort(name, LONGEST_NAME)) return false;
    const isNew = !followers.has(peer);
    if (isNew && followers.size >= MOST_FOLLOWERS) return true;
    if (isNew) followers.set(peer, { asked: 0 });
    const follower = Object.assign(followers.get(peer), { name, heardAt: Date.now() });
    if (++follower.asked > MOST_ASKED) return !followers.delete(peer);
    line.heard();
    if (isNew) giveNews();
    if (choice) onChoice(choice, name);
    answer(peer, follower, { nonce, has });
    return true;
  }

  function giveNews() {
    const following = [...followers.values()].map(({ name }) => name);
    const unrelayed = Date.now() - relayedAt > RELAY_PATIENCE_MS;
    const news = { following, unrelayed, turn_failed: turnFailed };
    if (JSON.stringify(news) !== lastNews) onNews(news);
    lastNews = JSON.stringify(news);
  }

  async function tryTurn() {
    turnFailed = !isClosed && (await turnFails(invitation));
    if (turnFailed) setTimeout(tryTurn, TRY_TURN_AGAIN_MS);
  }

  tryTurn();
  const line = keepLine(invitation, LONGEST_ASKING, { onMessage });
  const rollCall = setInterval(() => {
    for (const [peer, follower] of followers) {
      follower.asked = 0;
      if (Date.now() - follower.heardAt > SILENCE_MS) followers.delete(peer);
    }
    if (line.isRelayed()) relayedAt = Date.now();
    giveNews();
  }, ASK_MS);

  function moveOn(parts, more) {
    const from = view.id;
    view = { id: newId(), parts: { ...view.parts, ...parts } };
    if (!followers.size) return;
    if (from) tell({ from, to: view.id, parts, ...more }, [...followers.keys()]);
    else tell({ to: view.id }, [...followers.keys()]); // which makes them ask for it
  }

  return {
    // A tap that changes nothing for the players sends nothing, not even that there was one.
    show(parts) {
      const changed = Object.entries(parts).filter(([name, html]) => html !== view.parts[name]);
      if (changed.length) moveOn(Object.fromEntries(changed));
    },
    // `ended` is why, unless another tab is taking over.
    close(ended) {
      isClosed = true;
      clearInterval(rollCall);
      if (ended) moveOn({}, { ended });
      [onNews, onChoice] = [() => {}, () => {}];
      setTimeout(line.close, ended ? FAREWELL_MS : 0);
    },
  };
}
