// What the build tells the page: its id, the files that start Python, and how to write a backup.
export const site = JSON.parse(document.getElementById("site").textContent);
export const root = document.documentElement;
