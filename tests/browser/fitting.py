"""Measures whether a page fits: nothing scrolls sideways, and every word is whole."""

# A run of more than 20 letters is no word, and may break.
_MISFITS = r"""() => {
    const found = [];
    const within = document.querySelector("dialog[open]") ?? document.body;
    const wordsOf = (text) => [...text.matchAll(/[\p{L}\p{N}]+(?:[.,'’][\p{L}\p{N}]+)*%?/gu)]
        .filter(([word]) => word.length <= 20);
    const seen = (each) => each.checkVisibility() && !each.closest(".unseen, svg, select");
    for (const each of [document.documentElement, within, ...within.querySelectorAll("*")]) {
        const scrolls = !each.parentElement || /auto|scroll/.test(getComputedStyle(each).overflowX);
        if (scrolls && each.scrollWidth > each.clientWidth)
            found.push(`scrolls sideways: ${each.cloneNode().outerHTML.slice(0, 80)}`);
    }
    const texts = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
    const range = new Range();
    for (let text; (text = texts.nextNode()); ) {
        const holder = text.parentElement;
        if (!seen(holder) || holder.matches("textarea")) continue;
        let block = holder;
        while (/inline$|contents/.test(getComputedStyle(block).display))
            block = block.parentElement;
        const cut = getComputedStyle(block).textOverflow === "ellipsis";
        const box = (holder.closest("button, th, td") ?? block).getBoundingClientRect();
        for (const { 0: word, index } of wordsOf(text.data)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const parts = [...range.getClientRects()].filter((part) => part.width);
            if (parts.some((part) => part.top !== parts[0].top)) found.push(`broken: ${word}`);
            else if (!cut && parts.some((p) => p.left < box.left - 1 || p.right > box.right + 1))
                found.push(`spills: ${word}`);
        }
    }
    // A field's own lines cannot be asked for.
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    for (const field of [...within.querySelectorAll("textarea:not([readonly])")].filter(seen)) {
        const { fontStyle, fontWeight, fontSize, fontFamily, paddingLeft, paddingRight } =
            getComputedStyle(field);
        pen.font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
        const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
        for (const [word] of wordsOf(field.value || field.placeholder))
            if (pen.measureText(word).width > room) found.push(`broken in a field: ${word}`);
    }
    return [...new Set(found)];
}"""


def misfits(page):
    """Of the open sheet, or else of the whole page."""
    page.locator("[data-pending]").wait_for(state="detached")
    page.evaluate("document.fonts.ready.then(() => {})")
    return page.evaluate(_MISFITS)
