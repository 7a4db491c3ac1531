// Which of Apple's platforms this is. An iPad says that it is a Mac, but a Mac has no touch screen.
const { userAgent, maxTouchPoints, standalone } = navigator;
const isMac = /Macintosh/.test(userAgent) && !maxTouchPoints;

// Every browser on iOS is Safari inside.
export const isSafari = /iPad|iPhone|Macintosh.*(Version|CriOS|FxiOS|EdgiOS)\//.test(userAgent);
export const isHomeScreenApp = Boolean(standalone) && !isMac;
export const isIos = isHomeScreenApp || (isSafari && !isMac);
