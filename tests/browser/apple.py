"""Stand-ins for Safari and a Home Screen app, from their makers' docs and bug reports.

None has been checked against a real device.
"""

# An iPad gives a Mac's user agent, and only its touch screen tells them apart.
MAC = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/17.5 Safari/605.1.15"
)

# The share sheet opens only while a real click is being handled. `sheet.answer` is what the user
# then does, and `sheet.files` is all that has left the device.
HOME_SCREEN = """
    Object.defineProperty(navigator, "standalone", { value: true });
    window.open = () => null;
    const click = HTMLAnchorElement.prototype.click;
    HTMLAnchorElement.prototype.click = function () { if (!this.download) click.call(this); };
    window.sheet = { answer: "save", files: [] };
    navigator.canShare = () => true;
    navigator.share = async ({ files }) => {
        const inTap = window.event?.type === "click" && window.event.isTrusted;
        if (!inTap) throw new DOMException("", "NotAllowedError");
        const [name, text] = [files[0].name, await files[0].text()];
        if (sheet.answer === "cancel") throw new DOMException("", "AbortError");
        sheet.files.push({ name, text });
    };
"""


def safari(new_context, touch_points=5):
    """A blank tab on an iPad, or with no touch points on a Mac."""
    page = new_context(user_agent=MAC, permissions=["clipboard-read", "clipboard-write"]).new_page()
    page.add_init_script(
        f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {touch_points} }})"
    )
    return page


def home_screen_app(new_context):
    """Like the real one, it shares no storage with Safari."""
    page = safari(new_context)
    page.add_init_script(HOME_SCREEN)
    return page
