"""Linear algebra and least-squares regression in pure Python, right to the last digit.

Each public name is imported on first use, so a program pays only for what it calls.
"""

__version__ = "0.1.0"

TYPE_CHECKING = False
if TYPE_CHECKING:  # for editors and type checkers
    from .api.estimator import LinearRegression as LinearRegression
    from .api.formulas import fit_formula as fit_formula
    from .api.loading import load as load
    from .api.parts import fit_files as fit_files
    from .distributions.chi_squared import ChiSquared as ChiSquared
    from .distributions.fisher_f import FisherF as FisherF
    from .distributions.normal import Normal as Normal
    from .distributions.student_t import StudentT as StudentT
    from .errors import DataError as DataError
    from .errors import FormulaError as FormulaError
    from .errors import PurelinregError as PurelinregError
    from .errors import ShapeError as ShapeError
    from .errors import SingularMatrixError as SingularMatrixError
    from .inference.anova import anova as anova
    from .inference.calibration import inverse_predict as inverse_predict
    from .inference.correlations import correlation as correlation
    from .inference.correlations import covariance as covariance
    from .inference.description import describe as describe
    from .inference.diagnostics import breusch_pagan as breusch_pagan
    from .inference.diagnostics import vif as vif
    from .inference.influence import influence as influence
    from .inference.nested import compare as compare
    from .inference.wald import wald_test as wald_test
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
    from .model.accumulator import Accumulator as Accumulator
    from .model.fitting import fit as fit
    from .model.model import Model as Model
    from .model.results import TestResult as TestResult
    from .model.windows import rolling as rolling
    from .present.explanation import explain as explain
    from .present.export import export as export
    from .present.plots import plot_diagnostics as plot_diagnostics
    from .present.plots import plot_fit as plot_fit
    from .present.plots import plot_scatter as plot_scatter
    from .present.report import report as report
    from .tables.reader import read_csv as read_csv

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
    "model.fitting": "fit",
    "model.model": "Model",
    "model.results": "TestResult",
    "model.accumulator": "Accumulator",
    "model.windows": "rolling",
    "tables.reader": "read_csv",
    "api.formulas": "fit_formula",
    "api.loading": "load",
    "api.parts": "fit_files",
    "present.export": "export",
    "api.estimator": "LinearRegression",
    "inference.anova": "anova",
    "inference.nested": "compare",
    "inference.wald": "wald_test",
    "inference.diagnostics": "vif breusch_pagan",
    "inference.influence": "influence",
    "inference.calibration": "inverse_predict",
    "inference.description": "describe",
    "inference.correlations": "correlation covariance",
    "present.explanation": "explain",
    "present.plots": "plot_fit plot_diagnostics plot_scatter",
    "present.report": "report",
}


def __dir__() -> "list[str]":
    return sorted(" ".join(_MODULES.values()).split())


def _import(name: str) -> object:
    if name == "__all__":
        return __dir__()
    for module, names in _MODULES.items():
        if name in names.split():
            if module.split(".")[0] in ("tables", "api", "inference", "present"):
                from .arithmetic.runtime import require_full_python

                require_full_python(name)
            value = getattr(__import__("purelinreg." + module, None, None, [name]), name)
            globals()[name] = value
            return value
    raise AttributeError(f"module 'purelinreg' has no attribute '{name}'")


if not TYPE_CHECKING:
    __getattr__ = _import
