// What the build tells the page: its id, and the names and sizes of the files that start Python.
export const site = JSON.parse(document.getElementById("site").textContent);
export const root = document.documentElement;
