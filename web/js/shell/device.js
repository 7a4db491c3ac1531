// What Python needs to know of this device to keep its saves safe.

// Safari forgets a site after a week away, and every browser on iOS is Safari inside.
const isSafari = /iPad|iPhone|Macintosh.*Version\//.test(navigator.userAgent);

export const describeDevice = () => ({
  erases_storage:
    isSafari && !navigator.standalone && !matchMedia("(display-mode: standalone)").matches,
});
