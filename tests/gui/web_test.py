#!/usr/bin/python3
"""Exports web pages, and uses them in headless Chromium.

Usage: web_test.py WEFT
"""

import importlib
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

SKIPPED = 77
MARKUP = "</script><img src=x onerror=document.title='run'>"

try:
    webdriver = importlib.import_module("selenium.webdriver")
    wheel = importlib.import_module("selenium.webdriver.common.actions.wheel_input")
except ImportError as missing:
    print(f"skipped: {missing}")
    sys.exit(SKIPPED)
if not shutil.which("chromedriver"):
    print("skipped: there is no chromedriver")
    sys.exit(SKIPPED)


class WebPages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        for flag in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage",
                     "--window-size=1200,800", "--host-resolver-rules=MAP * ~NOTFOUND"):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
        cls.browser = webdriver.Chrome(options=options, service=service)
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def tearDown(self):
        self.assertEqual([entry for entry in self.browser.get_log("browser")
                          if entry["level"] == "SEVERE"], [])

    def open(self, *arguments):
        page = self.folder / "page.html"
        subprocess.run([WEFT, *arguments, "--export", page, "--quit"], check=True, cwd=self.folder)
        self.browser.get(page.as_uri())

    def element(self, name):
        return self.browser.find_element("id", name)

    def value(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def picture(self):
        self.wait_until(lambda: self.element("canvas").get_attribute("aria-busy") == "false")
        return self.value("canvas.toDataURL()")

    def test_it_pans_zooms_searches_and_keeps_text_as_text(self):
        (self.folder / "ties.csv").write_text(f"source,target\nZoë,Bob\nBob,{MARKUP}\n", "utf-8")
        (self.folder / "people.csv").write_text(f"id,town\nZoë,{MARKUP}\nBob,Oslo\n", "utf-8")
        self.open("ties.csv", "--directed", "--vertices", "people.csv", "--look", "color=town",
                  "--look", f"title={MARKUP}", "--look", f"note=Bob:{MARKUP}")
        self.assertEqual(self.element("title").text, MARKUP)
        self.assertIn("Oslo", self.element("legend").get_attribute("alt"))
        self.assertGreater(self.element("legend").get_property("naturalWidth"), 100)
        first, (x, scale) = self.picture(), self.value("[view.x, view.scale]")
        canvas = self.element("canvas")
        webdriver.ActionChains(self.browser).drag_and_drop_by_offset(canvas, 50, 0).perform()
        self.assertAlmostEqual(self.value("view.x"), x + 50, 3)
        webdriver.ActionChains(self.browser).scroll_from_origin(
            wheel.ScrollOrigin.from_element(canvas), 0, -200).perform()
        self.wait_until(lambda: self.value("view.scale") > scale)
        self.assertNotEqual(self.picture(), first)

        self.element("search").send_keys("zoe\n")
        self.assertEqual(self.element("details").text.split("\n"),
                         ["Zoë", "id Zoë", f"town {MARKUP}", "degree 1", "Leads to (1)", "Bob",
                          "Reached from (0)"])
        self.element("details").find_element("tag name", "button").click()
        self.assertIn(MARKUP, self.element("details").text)
        canvas.send_keys(webdriver.Keys.ESCAPE)
        bob = self.value("data.ids.indexOf('Bob')")
        offset = self.value(f"[screenX({bob}) - innerWidth / 2, screenY({bob}) - innerHeight / 2]")
        webdriver.ActionChains(self.browser).move_to_element_with_offset(
            canvas, *map(round, offset)).click().perform()
        self.assertIn("town Oslo", self.element("details").text)
        self.assertEqual(self.browser.title, MARKUP)
        self.assertEqual(self.value("performance.getEntriesByType('resource').length"), 0)

    def test_a_mined_list_is_stepped_through(self):
        for command, count in (("cliques --size 3", 10), ("cliques --maximal", 1)):
            self.open("complete:5", "--run", command)
            seen = set()
            for _ in range(count + 1):
                self.element("next").click()
                seen.add(frozenset(self.element("details").text.split("\n")[1:]))
            self.assertEqual(len(seen), count)
            self.assertTrue(self.element("place").text.endswith(f"1 of {count}"))

    def test_a_page_with_only_a_part_says_so(self):
        self.open("grid:400x400", "--run", "layout --method circle")
        self.assertIn("holds 100,000 of the 160,000 vertices", self.element("parts").text)
        self.assertIn("of the 319,200 edges", self.element("parts").text)

    def test_a_lesson_is_stepped_through(self):
        (self.folder / "own.lesson").write_text(
            f"title: Mine\ngraph: path:3\npage: One\ntext: {MARKUP}\n"
            "page: Two\nsteps: degree --parallel\n")
        self.open("own.lesson")
        self.assertEqual(self.element("text").text, MARKUP)
        drawings = [""]
        while True:
            self.wait_until(lambda: self.value("byId('drawing').src") != drawings[-1]
                            and self.value("byId('drawing').naturalWidth") > 0)
            drawings.append(self.value("byId('drawing').src"))
            if not self.element("next").is_enabled():
                break
            self.element("next").click()
        self.assertEqual(self.element("place").text, f"{len(drawings) - 1} / {len(drawings) - 1}")
        self.assertEqual(self.browser.find_element("tag name", "h1").text, "Mine: 2. Two")
        self.assertIn("compressed sparse rows", self.element("sentence").text)


if __name__ == "__main__":
    WEFT = Path(sys.argv.pop(1)).resolve()
    unittest.main()
