"""What a person would see to be wrong with a page. Each check returns its faults in words."""

import os
from pathlib import Path

import pytest

PHONE = (390, 844)
LAPTOP = (1366, 768)
SIZES = (PHONE, (768, 1024), LAPTOP, (1024, 768))
SMALL_PHONES = ((390, 664), (360, 640), (844, 390))
"""What a phone's browser leaves of the screen, and a phone on its side."""
EVERY_SIZE = SIZES + SMALL_PHONES

_AXE = Path(__file__).parents[2] / ".tools/node_modules/axe-core/axe.min.js"
_CHECKS = Path(__file__).with_name("looking.js").read_text(encoding="utf-8")
# The page redraws on a timer after a resize. Timers fire in order, so this one comes after it.
_SETTLE = """async () => {
    await new Promise(requestAnimationFrame);
    await new Promise((done) => setTimeout(done, 20));
    const ending = document.getAnimations().filter((each) => each.effect.getComputedTiming().endTime < 2000);
    await Promise.allSettled(ending.map((each) => each.finished));
}"""


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def layout_faults(page, *must_see):
    """Sideways scrolling, text under 12 px and targets under 40 px, in the open dialog if there is one.

    Each selector of `must_see` must match something, and all that it matches must be wholly in sight.
    """
    page.evaluate(_SETTLE)
    window = page.viewport_size
    faults = page.evaluate(f"(window) => {{ {_CHECKS}; return pageFaults(window); }}", window)
    for selector in must_see:
        check = f"(nodes, window) => {{ {_CHECKS}; return sightFaults(nodes, window); }}"
        faults += [f"{selector}: {fault}" for fault in page.locator(selector).evaluate_all(check, window)]
    return list(dict.fromkeys(faults))


def serious_faults(page):
    """What axe-core finds serious or critical."""
    if not _AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs axe-core, which .ci/axe installs")
    page.evaluate(_SETTLE)
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_AXE.read_text(encoding='utf-8')} }}")
    found = page.evaluate(
        "async () => (await axe.run({preload: false, resultTypes: ['violations']})).violations"
    )
    return [
        f"{rule['id']}: {node['target'][0]}: {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]


def faults_at_each_size(page, *must_see, sizes=EVERY_SIZE):
    """The layout's faults at each size, and axe-core's on a phone and on a laptop. It ends on a phone."""
    faults = []
    for size in sizes:
        resize(page, size)
        found = layout_faults(page, *must_see) + (serious_faults(page) if size in (PHONE, LAPTOP) else [])
        faults += [f"{size}: {fault}" for fault in found]
    resize(page, PHONE)
    page.evaluate(_SETTLE)
    return faults
