// Stands in for PyScript's caches of packages and folders. We use neither, and opening
// IndexedDB would delay every start, and stop it where storage is blocked.
export default class extends Map {
  constructor(_databaseName) {
    super();
  }
  async sync() {}
  async close() {}
}
