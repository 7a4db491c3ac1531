// What the players' windows and the referee's tabs say to each other. A view is {html, theme}.
// A view and a PONG also name the `tab` that sent them, and its `game`.
export const openChannel = () => new BroadcastChannel("delveclock:players");

export const OPEN = "open"; // a window wants the view now, and after every tap
export const CLOSED = "closed"; // a window has gone; any other says OPEN again
export const STARTED = "started"; // a referee's tab has loaded, and knows of no window
export const PING = "ping"; // answered without Python
export const PONG = "pong"; // sent as {said: PONG}

// A window's name is this, and then the tab that opened it.
export const WINDOW = "delveclock-players:";
