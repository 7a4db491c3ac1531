// Stands in for PyScript's package cache. We install no packages in the page, and opening
// IndexedDB would delay every start, and stop it where storage is blocked.
export default class extends Map {
  constructor(_databaseName) {
    super();
  }
  async sync() {}
  async close() {}
}
