// Keeps the PDFs that were picked, and has a worker read one when Python says so.
import { site } from "./site.js";
import { report } from "./tap-queue.js";

const NEWS_MS = 250; // each piece of news redraws the screen

const held = new Map();
let serial = 0;
let worker;
let readingFor; // the report that its news goes to
let watchdog;
let nextNews;

export async function isPdf(file) {
  const head = file.slice(0, 1024).text();
  return (await head.catch(() => "")).trimStart().startsWith("%PDF-");
}

// What Python is told of it.
export function holdPdf(file) {
  held.set(`${++serial}`, file);
  return [`${serial}`, file.name, file.size];
}

// `job` is JSON: the arguments of delveclock.importing.pdf.job.run. Python is told its news, or
// that the worker was silent for too long, or why it failed.
export function readPdf({ file, job, patience, reply }) {
  const tell = (fields) => report(reply, JSON.stringify({ file, ...fields }));
  const giveUp = (fields) => {
    stopPdf();
    tell(fields);
  };
  const wait = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(giveUp, patience * 1000, { silent: true });
  };
  let latest;
  const passOn = () => {
    clearTimeout(nextNews);
    nextNews = undefined;
    tell({ news: latest });
  };
  if (readingFor !== reply) stopPdf();
  readingFor = reply;
  worker ??= new Worker(site.pdfWorker, { type: "module" });
  worker.onerror = () =>
    giveUp({ failure: "The reader could not be loaded. Check the connection." });
  worker.onmessage = ({ data: { news, ended, failure } }) => {
    if (failure) return giveUp({ failure });
    latest = news;
    if (ended) {
      clearTimeout(watchdog);
      return passOn();
    }
    wait();
    // A report takes the write lock, which a hidden tab should leave alone.
    if (news && !document.hidden) nextNews ??= setTimeout(passOn, NEWS_MS);
  };
  worker.postMessage({ site, file: held.get(file), job });
}

// Its memory goes with it.
export function stopPdf() {
  worker?.terminate();
  if (worker) worker.onmessage = null;
  clearTimeout(watchdog);
  clearTimeout(nextNews);
  worker = nextNews = undefined;
}
