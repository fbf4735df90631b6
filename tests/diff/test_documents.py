"""--format markdown, and --format html in a real browser."""

import html
import os
import re
import unittest
from urllib.parse import quote

from browser import CHROMIUM, Browser
from shaders import CLAMP_1_7, CLAMP_1_8, DAMAGED, ODD_NAME, PLAIN, WAVES, WRONG, DiffTest

ODD_NAME_SHOWN = ODD_NAME.translate({0x1B: r"\x1b", 0x0A: r"\x0a", 0x202E: r"\u202e"})


class DocumentTest(DiffTest):
    def upgrade(self):
        return (self.tree("old", {"a": CLAMP_1_7, "b": CLAMP_1_7, "gone": WAVES, "same": PLAIN}),
                self.tree("new", {"a": CLAMP_1_8, "b": CLAMP_1_8, "same": PLAIN}))

    def mixed(self):
        return self.tree("mixed", {"clamp": CLAMP_1_7, "torn": DAMAGED, "waves": WAVES,
                                   "wrong": WRONG})

    def many(self, count, name="shader"):
        """Two locks in which every shader gains WaveOps, and each tenth Doubles too."""
        def lock(side, rows):
            return self.lock_with(side, *(f"shader {name}{i:06} dxil pixel{rows(i)}"
                                          for i in range(count)))

        return (lock("old", lambda i: ""),
                lock("new", lambda i: "\nfeature WaveOps" + "\nfeature Doubles" * (i % 10 == 0)))

    def oddly_named(self):
        """Two locks in which the shader, its function and the feature all have the odd name."""
        name = quote(ODD_NAME + "</script>")
        start = f"shader {name} dxil {name}\nfunction {name} library"
        return self.lock_with("old", start), self.lock_with("new", start, f"feature {name}")


class Markdown(DocumentTest):
    def markdown(self, command, *paths, status=1):
        return self.dxflags(command, "--format", "markdown", *paths, status=status).stdout

    def test_diff(self):
        self.assertTrue(self.markdown("diff", *self.upgrade()).startswith("""\
### Changes in shader requirements

**Failed.** Compared 4 shaders: 2 changed, 1 removed. 2 gain a requirement.

| Shaders | Gained | Cause |
|--:|---|---|
| 2 | TiledResources | rule lod-clamp-not-tiled, 1.7 to 1.8 |

| Shaders | Lost | Cause |
|--:|---|---|
| 1 | WaveOps | code |
"""))

    def test_check_lists_errors_first_and_show_lists_all(self):
        def listed(command):
            return re.findall(r"<code>.*/(\w+)</code>", self.markdown(command, self.mixed()))

        self.assertEqual(listed("check"), ["torn", "wrong", "clamp"])
        self.assertEqual(listed("show"), ["torn", "wrong", "clamp", "waves"])

    def test_an_unreadable_path_does_not_read_as_passed(self):
        shader = self.write("a", PLAIN)
        self.assertIn("**Passed.**", self.markdown("check", shader, status=0))
        self.assertIn("**Failed.**", self.markdown("check", shader, self.folder / "no", status=2))

    def test_a_what_if_does_not_read_as_failed(self):
        shader = self.write("a", CLAMP_1_7)
        self.assertIn("**Passed.**", self.markdown("show", "--validator=1.8", shader, status=0))

    def test_it_fits_in_a_comment(self):
        for name in "short", "*" * 1000:
            text = self.markdown("diff", *self.many(1000, name))
            self.assertLess(len(text), 65536)
            self.assertIn(f"{1000 - text.count('<code>')} more are left out", text)

    def test_odd_names_stay_text(self):
        text = self.markdown("diff", *self.oddly_named())
        [row] = [line for line in text.split("\n") if "<code>" in line]
        self.assertEqual(row.count("|"), 5)
        self.assertEqual(html.unescape(re.search("<code>(.*)</code>", row)[1]),
                         ODD_NAME_SHOWN + "</script>")
        unquoted = re.sub(r"<code>[^<]*</code>|</?(details|summary)>|\*\*Failed.\*\*", "", text)
        self.assertNotRegex(unquoted, r"[<>`*\[\x1b\u202e]|@me")


@unittest.skipUnless(CHROMIUM and os.name == "posix",
                     "chromium is not on PATH, and CHROMIUM does not name it")
class Html(DocumentTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def open(self, command, *paths, status=1):
        page = self.dxflags(command, "--format", "html", *paths, status=status).stdout
        self.browser.open(self.write("report.html", page))

    def tearDown(self):
        self.assertEqual(self.browser.reported("Runtime.exceptionThrown", "Log.entryAdded"), [])
        self.assertEqual(len(self.browser.reported("Network.requestWillBeSent")), 1)

    def click(self, selector, text):
        self.browser.run(f"[...document.querySelectorAll('{selector}')]"
                         f".find(e => e.textContent.includes('{text}')).click()")

    def names(self):
        return [path.rsplit("/")[-1] for path in self.browser.texts("#rows .path")]

    def test_diff(self):
        self.open("diff", *self.upgrade())
        self.assertEqual(self.browser.texts("#outcome"), ["Failed"])
        self.assertEqual(self.browser.texts(".bar b"), ["2", "1"])
        self.assertEqual(self.browser.texts(".column"), ["TiledResources", "WaveOps"])
        self.assertEqual(self.browser.texts(".cell"), ["+", "+", "\u2212"])
        self.click(".bar", "WaveOps")
        self.assertEqual(self.names(), ["gone"])
        self.assertEqual(self.browser.texts("#details p"), ["- WaveOps: code"])
        self.click("#filters button", "WaveOps")
        self.assertEqual(self.names(), ["a", "b", "gone"])

    def test_no_changes(self):
        self.open("diff", *[self.write("a", PLAIN)] * 2, status=0)
        self.assertEqual(self.browser.texts("#outcome"), ["Passed"])

    def test_check_and_show(self):
        for command, first_chart in ("check", "Findings"), ("show", "Requirements"):
            self.open(command, self.mixed())
            self.assertIn(first_chart, self.browser.texts(".chart h2")[0])
            self.assertEqual(self.names(), ["torn", "wrong", "clamp", "waves"])
            self.click(".tile", "errors")
            self.assertEqual(self.names(), ["torn", "wrong"])
            self.click(".column", "WaveOps")
            self.assertEqual(self.names(), ["wrong"])
            self.assertIn("Barycentrics", self.browser.texts("#details p")[0])

    def test_light_and_dark(self):
        self.open("show", self.write("a", PLAIN), status=0)
        reds = []
        for scheme in "dark", "light":
            self.browser.call("Emulation.setEmulatedMedia",
                              features=[{"name": "prefers-color-scheme", "value": scheme}])
            color = self.browser.run("getComputedStyle(document.body).backgroundColor")
            reds.append(int(re.search(r"\d+", color)[0]))
        self.assertTrue(reds[0] < 64 and reds[1] > 192, reds)

    def test_only_rows_in_view_exist(self):
        # The second count is more than the tallest element has room for.
        for count in 100_000, 300_000:
            self.open("diff", *self.many(count))
            self.assertLess(self.browser.run("document.querySelectorAll('*').length"), 500)
            self.browser.run("document.getElementById('scroller').scrollTop = 1e9")
            self.assertEqual(self.names()[-1], f"shader{count - 1:06}")
            self.assertAlmostEqual(*self.browser.run(
                "['#rows > :last-child', '#scroller']"
                ".map(s => document.querySelector(s).getBoundingClientRect().bottom)"), delta=20)
        self.click(".column", "Doubles")
        self.assertEqual(self.browser.texts("#shown"), ["30,000 of 300,000"])
        self.browser.run("document.getElementById('search').focus()")
        self.browser.call("Input.insertText", text="PIXEL r09999")
        self.assertEqual(self.names(), ["shader099990"])

    def test_arrow_keys(self):
        self.open("diff", *self.many(100))
        self.browser.run("document.getElementById('scroller').focus()")
        for _ in range(40):
            self.browser.call("Input.dispatchKeyEvent", type="keyDown", key="ArrowDown")
        self.assertEqual(self.browser.texts("[aria-selected=true] .path"), ["shader000040"])

    def test_odd_names_stay_text(self):
        self.open("diff", *self.oddly_named())
        for selector in "#rows .path", "#rows .stage", ".column", ".bar", "#details p":
            self.assertIn(ODD_NAME_SHOWN + "</script>", self.browser.texts(selector)[0])
        self.assertEqual(self.browser.texts("img"), [])
        self.open("check", self.tree("odd", {ODD_NAME: WRONG}))
        self.assertEqual(self.names(), [ODD_NAME_SHOWN])


if __name__ == "__main__":
    unittest.main()
