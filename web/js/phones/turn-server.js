// The group's own TURN or STUN server.
const PATIENCE_MS = 8000;

export const iceServersOf = ({ turn, user, password }) =>
  turn ? [{ urls: turn, username: user, credential: password }] : [];

// A TURN server lends an address only if it is reached, and takes the password.
export async function turnFails(invitation) {
  if (!invitation.turn?.startsWith("turn")) return false;
  const iceServers = iceServersOf(invitation);
  const trial = new RTCPeerConnection({ iceServers, iceTransportPolicy: "relay" });
  return new Promise((answer) => {
    trial.onicecandidate = ({ candidate }) => answer(!candidate?.candidate);
    setTimeout(answer, PATIENCE_MS, true);
    trial.createDataChannel("");
    trial.setLocalDescription();
  }).finally(() => trial.close());
}
