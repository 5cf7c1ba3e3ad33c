"""Finds what keeps someone from using the page that is open: axe's findings, small controls, cut labels and sideways
scrolling."""

from importlib.resources import files

AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
PHONE, DESKTOP = 360, 1280
REFLOW_WIDTHS = (DESKTOP // 2, 390, DESKTOP // 4)
"""A desktop window at 200% zoom, the commonest phone, and 400% zoom."""

# A framed mail is audited as a page of its own.
_VIOLATIONS = """async ([tags, exclude]) => {
  const options = { runOnly: tags, resultTypes: ["violations"], iframes: false, preload: false };
  const { violations } = await axe.run({ exclude }, options);
  return violations.flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.target} ${node.failureSummary}`));
}"""
# Links in running text and in tables are held to axe's 24 px.
_SMALL_CONTROLS = """() => [...document.querySelectorAll("button, .button, summary, input, select, textarea, nav a")]
  .filter(control => control.checkVisibility())
  .filter(control => {
    const target = control.matches("[type=checkbox], [type=radio]") ? control.closest("label") ?? control : control;
    const { width, height } = target.getBoundingClientRect();
    return Math.round(Math.min(width, height)) < 44;
  })
  .map(control => `under 44 px: ${control.outerHTML.slice(0, 120)}`)"""
# What has no width or is clipped by a path is not meant to be seen, and the header shortens one's own name on purpose.
_MISFITS = """async () => {
  await new Promise(requestAnimationFrame); // A page's resize handler runs before the next frame.
  const folds = [...document.querySelectorAll("details:not([open])")];
  folds.forEach(fold => fold.open = true);
  const excess = element => element.scrollWidth - element.clientWidth;
  const cut = [...document.body.querySelectorAll(":not(input, select, svg, svg *, .own-name)")].filter(element => {
    if (!element.clientWidth || excess(element) <= 1) return false;
    const { overflowX, clipPath } = getComputedStyle(element);
    return clipPath === "none" && (["hidden", "clip"].includes(overflowX) || element.matches("button, .button, label"));
  });
  const overflow = excess(document.documentElement);
  folds.forEach(fold => fold.open = false);
  return cut.map(each => `${each.outerHTML.slice(0, 120)} is cut`).concat(overflow ? `${overflow} px too wide` : []);
}"""
FRAME = [".site-header", ".site-footer"]
_FRAME_SIGNATURE = """selectors => [...document.querySelectorAll([...selectors, "link[rel=stylesheet]"])]
  .map(element => element.outerHTML.replace(/ value="[^"]*"/g, "")).join("")"""
_audited_frames = set()


def barriers(page, where):
    """Looks at one load in both colour schemes: light on a phone, and dark on a desktop.

    axe skips a header and footer that this process has already audited with the same markup and style sheets.
    """
    if not page.evaluate("'axe' in window"):
        page.add_init_script(AXE)
        page.evaluate(AXE)
    signature = page.evaluate(_FRAME_SIGNATURE, FRAME)
    excluded = FRAME if signature in _audited_frames else []
    _audited_frames.add(signature)
    found = []
    for width, scheme in (*((width, None) for width in REFLOW_WIDTHS), (PHONE, "light"), (DESKTOP, "dark")):
        page.set_viewport_size({"width": width, "height": 800})
        found += [f"{each} at {width} px" for each in page.evaluate(_MISFITS)]
        if scheme:
            page.emulate_media(color_scheme=scheme)
            findings = page.evaluate(_VIOLATIONS, [WCAG_22_AA, excluded]) + page.evaluate(_SMALL_CONTROLS)
            found += [f"{scheme}: {each}" for each in findings]
    return [f"{where}: {' '.join(each.split())}" for each in found]
