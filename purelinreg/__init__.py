"""Linear algebra and least-squares regression in pure Python, right to the last digit.

Each public name is imported on first use, so a program pays only for what it calls.
"""

__version__ = "0.1.0"

TYPE_CHECKING = False
if TYPE_CHECKING:  # for editors and type checkers
    from .analysis.anova import anova as anova
    from .analysis.calibration import inverse_predict as inverse_predict
    from .analysis.correlations import correlation as correlation
    from .analysis.correlations import covariance as covariance
    from .analysis.description import describe as describe
    from .analysis.diagnostics import breusch_pagan as breusch_pagan
    from .analysis.diagnostics import vif as vif
    from .analysis.explanation import explain as explain
    from .analysis.influence import influence as influence
    from .analysis.nested import compare as compare
    from .analysis.plots import plot_diagnostics as plot_diagnostics
    from .analysis.plots import plot_fit as plot_fit
    from .analysis.plots import plot_scatter as plot_scatter
    from .analysis.report import report as report
    from .analysis.wald import wald_test as wald_test
    from .data.reader import read_csv as read_csv
    from .distributions.chi_squared import ChiSquared as ChiSquared
    from .distributions.fisher_f import FisherF as FisherF
    from .distributions.normal import Normal as Normal
    from .distributions.student_t import StudentT as StudentT
    from .errors import DataError as DataError
    from .errors import FormulaError as FormulaError
    from .errors import PurelinregError as PurelinregError
    from .errors import ShapeError as ShapeError
    from .errors import SingularMatrixError as SingularMatrixError
    from .formula_api.estimator import LinearRegression as LinearRegression
    from .formula_api.export import export as export
    from .formula_api.formulas import fit_formula as fit_formula
    from .formula_api.formulas import load as load
    from .formula_api.parts import fit_files as fit_files
    from .linalg.cholesky import cholesky as cholesky
    from .linalg.echelon import null_space as null_space
    from .linalg.echelon import rank as rank
    from .linalg.echelon import rref as rref
    from .linalg.elimination import lu as lu
    from .linalg.gram_schmidt import gram_schmidt as gram_schmidt
    from .linalg.gram_schmidt import project as project
    from .linalg.gram_schmidt import qr as qr
    from .linalg.jacobi import singular_values as singular_values
    from .linalg.jacobi import symmetric_eigen as symmetric_eigen
    from .linalg.least_squares import least_squares as least_squares
    from .linalg.matrix import Matrix as Matrix
    from .linalg.systems import determinant as determinant
    from .linalg.systems import inverse as inverse
    from .linalg.systems import solve as solve
    from .linalg.vector import Vector as Vector
    from .regression.accumulator import Accumulator as Accumulator
    from .regression.fitting import fit as fit
    from .regression.model import Model as Model
    from .regression.results import TestResult as TestResult
    from .regression.windows import rolling as rolling

_MODULES = {
    "errors": "PurelinregError ShapeError SingularMatrixError FormulaError DataError",
    "linalg.vector": "Vector",
    "linalg.matrix": "Matrix",
    "linalg.elimination": "lu",
    "linalg.systems": "solve inverse determinant",
    "linalg.echelon": "rank rref null_space",
    "linalg.gram_schmidt": "gram_schmidt qr project",
    "linalg.least_squares": "least_squares",
    "linalg.cholesky": "cholesky",
    "linalg.jacobi": "symmetric_eigen singular_values",
    "distributions.student_t": "StudentT",
    "distributions.fisher_f": "FisherF",
    "distributions.chi_squared": "ChiSquared",
    "distributions.normal": "Normal",
    "regression.fitting": "fit",
    "regression.model": "Model",
    "regression.results": "TestResult",
    "regression.accumulator": "Accumulator",
    "regression.windows": "rolling",
    "data.reader": "read_csv",
    "formula_api.formulas": "fit_formula load",
    "formula_api.parts": "fit_files",
    "formula_api.export": "export",
    "formula_api.estimator": "LinearRegression",
    "analysis.anova": "anova",
    "analysis.nested": "compare",
    "analysis.wald": "wald_test",
    "analysis.diagnostics": "vif breusch_pagan",
    "analysis.influence": "influence",
    "analysis.calibration": "inverse_predict",
    "analysis.description": "describe",
    "analysis.correlations": "correlation covariance",
    "analysis.explanation": "explain",
    "analysis.plots": "plot_fit plot_diagnostics plot_scatter",
    "analysis.report": "report",
}


def __dir__() -> "list[str]":
    return sorted(" ".join(_MODULES.values()).split())


def _import(name: str) -> object:
    if name == "__all__":
        return __dir__()
    for module, names in _MODULES.items():
        if name in names.split():
            if module.split(".")[0] in ("data", "formula_api", "analysis"):
                from .arithmetic.runtime import require_full_python

                require_full_python(name)
            value = getattr(__import__("purelinreg." + module, None, None, [name]), name)
            globals()[name] = value
            return value
    raise AttributeError(f"module 'purelinreg' has no attribute '{name}'")


if not TYPE_CHECKING:
    __getattr__ = _import
