"""The package is light to import, and leaves global state alone."""

import subprocess
import sys


def output(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True).strip()


def test_import_loads_nothing_heavy():
    heavy = {"matplotlib", "sympy", "pandas", "scipy.stats", "scipy.optimize", "scipy.special"}
    assert output(f"import sys, partbook; print({heavy} & set(sys.modules))") == "set()"


def test_importing_the_plots_changes_no_setting():
    code = "import matplotlib as m; a = m.rcParams['font.size']; import partbook.plots; "
    assert output(code + "print(a == m.rcParams['font.size'])") == "True"
