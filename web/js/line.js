// One connection to a room of peers, in a frame of its own. Trystero cannot hang up on its relays
// or start afresh, but a frame can be thrown away. Only strings cross. See phones/line-keeper.js.
import { getRelaySockets, joinRoom } from "trystero";
import { iceServersOf } from "./phones/turn-server.js";

globalThis.openLine = (invitation, limit, { onJoin, onMessage }) => {
  const { key, relay, turn } = invitation;
  const config = {
    appId: "delveclock-1",
    password: key, // what the relays carry is encrypted with it, and they see only its hash
    maxReceiveBytes: limit,
    relayConfig: { urls: relay ? [relay] : undefined, warnOnRelayFailure: false },
    rtcConfig: relay || turn ? { iceServers: iceServersOf(invitation) } : undefined,
  };
  let wasRefused = false;
  const room = joinRoom(config, key, { onJoinError: () => (wasRefused = true) });
  const action = room.makeAction("say");
  action.onMessage = (text, { peerId }) => typeof text === "string" && onMessage(text, peerId);
  room.onPeerJoin = onJoin;
  return {
    send: (text, target) => action.send(text, { target }).catch(() => {}), // they will ask again
    drop: (peer) => room.getPeers()[peer]?.close(),
    isRelayed: () => Object.values(getRelaySockets()).some((s) => s.readyState === WebSocket.OPEN),
    wasRefused: () => wasRefused,
  };
};
