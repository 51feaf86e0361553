"""Exported C, where doubles are short and where there are two predictors."""

import shutil
import subprocess

import pytest

from purelinreg import export, fit_formula

pytestmark = pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")
DATA = {"x": [0, 1, 0, 1], "g": [*"aabb"], "y": [1, 3, 11, 13], "z": [5, 4, 6, 5]}


def gcc(folder, *arguments):
    command = ["gcc", "-std=c99", "-pedantic", "-Wall", "-Werror", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_a_double_of_32_bits_is_refused(tmp_path):
    (tmp_path / "p.c").write_text(export(fit_formula("y ~ x", DATA), "c"))
    (tmp_path / "float.h").write_text("#define DBL_MANT_DIG 24\n")  # as AVR's has it
    done = gcc(tmp_path, "-I.", "-c", "p.c")
    assert done.returncode and "needs a 64-bit double" in done.stderr


def test_two_predictors_link_together(tmp_path):
    for name in "yz":
        code = export(fit_formula(f"{name} ~ x + g", DATA), "c", prefix=name + "_")
        (tmp_path / f"{name}.c").write_text(code)
    (tmp_path / "main.c").write_text(
        "double y_predict(double, const char *), z_predict(double, const char *);\n"
        'int main(void) { return y_predict(2, "b") + z_predict(2, "b"); }\n'
    )
    assert gcc(tmp_path, "main.c", "y.c", "z.c", "-o", "both", "-lm").stderr == ""
    assert subprocess.run([tmp_path / "both"]).returncode == 15 + 4
