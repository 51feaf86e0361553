"""Reports in headless Chromium, and the notebook in Jupyter."""

import json
import os
import random
import re
import shutil
import subprocess
from html import unescape
from pathlib import Path

import nbclient
import nbformat
import pytest

import purelinreg as p

ROOT = Path(__file__).parent.parent
# Lists what is clipped or overlapping, in a frame of the given width.
INSPECTOR = """<!doctype html><iframe src="report.html" width="%d" height="900"></iframe><pre></pre>
<script>onload = () => {
  const page = frames[0].document, faults = [], pictures = page.querySelectorAll("svg");
  if (page.documentElement.scrollWidth > frames[0].innerWidth) faults.push("the page is too wide");
  for (const picture of pictures) {
    const frame = picture.getBoundingClientRect();
    const texts = [...picture.querySelectorAll("text")];
    const boxes = texts.map(text => [text.textContent, text.getBoundingClientRect()]);
    boxes.forEach(([name, a], i) => {
      if (a.left < frame.left || a.right > frame.right ||
          a.top < frame.top || a.bottom > frame.bottom)
        faults.push("clipped: " + name);
      for (const [other, b] of boxes.slice(i + 1))
        if (Math.min(a.right, b.right) > Math.max(a.left, b.left) + 1 &&
            Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top) + 4)
          faults.push(`overlapping: ${name}, ${other}`);
    });
  }
  document.querySelector("pre").textContent = JSON.stringify([pictures.length, faults]);
}</script>"""


def models():
    source = random.Random(4)
    noise = [source.gauss(0, 1) for _ in range(30)]
    long = "The number of visitors that came through the main gate before noon"
    wine = Path(os.environ["PURELINREG_REFERENCE_DATA"]) / "winequality-red.csv"
    return {
        "festival": p.fit_formula("stalls ~ visitors", ROOT / "examples" / "festival.csv"),
        "wine": p.fit_formula("quality ~ .", wine),
        "names": p.fit_formula(
            f"唐揚げの屋台の数と売上高の合計金額（税込み、単位は千円） ~ `{long}` * 地域",
            {
                "唐揚げの屋台の数と売上高の合計金額（税込み、単位は千円）": [
                    i + 3 * e for i, e in enumerate(noise)
                ],
                long: range(30),
                "地域": ["北海道と東北", "<script>", long] * 10,
            },
        ),
        "constant": p.fit([7] * 30, noise),
        "extreme": p.fit(
            [1e12 + i for i in range(30)], [1e-12 * (i + e) for i, e in enumerate(noise)]
        ),
    }


def chromium(folder, *arguments):
    quiet = ["gpu", "quic", "background-networking", "component-update", "sync"]
    flags = ["--headless", "--no-first-run", f"--user-data-dir={folder / 'profile'}"]
    flags += [f"--disable-{name}" for name in quiet] + ["--no-sandbox"] * (os.geteuid() == 0)
    return subprocess.run(
        [shutil.which("chromium"), *flags, *arguments],
        capture_output=True,
        text=True,
        check=True,
        timeout=120,
    ).stdout


@pytest.mark.parametrize("width", [1200, 360])
@pytest.mark.parametrize("name", models())
def test_nothing_in_a_report_is_clipped_or_overlaps(name, width, tmp_path):
    p.report(models()[name]).save(tmp_path / "report.html")
    (tmp_path / "inspect.html").write_text(INSPECTOR % width)
    page = chromium(
        tmp_path,
        "--allow-file-access-from-files",
        "--dump-dom",
        (tmp_path / "inspect.html").as_uri(),
    )
    assert json.loads(unescape(re.search("<pre>(.*)</pre>", page)[1])) == [5, []]


def test_the_notebook_runs_and_results_show_themselves(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    notebook = nbformat.read(ROOT / "examples" / "festival.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": ROOT / "examples"}}).execute()
    kinds = {
        kind
        for cell in notebook.cells
        for shown in cell.get("outputs", ())
        for kind in shown.get("data", ())
    }
    assert {"image/svg+xml", "text/html", "text/latex", "text/markdown"} <= kinds
