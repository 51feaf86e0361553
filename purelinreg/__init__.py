"""Linear algebra and least-squares regression in pure Python, right to the last digit.

Each public name is imported on first use, so a program pays only for what it calls.
"""

__version__ = "0.1.0"

# Each module, then its public names. One string takes half the heap of a dict on a board.
_NAMES = """
errors PurelinregError ShapeError SingularMatrixError FormulaError DataError
linalg.matrix Vector Matrix
linalg.factorisations.square solve inverse
linalg.factorisations.lu lu determinant
linalg.factorisations.echelon rref rank column_space row_space null_space left_null_space
linalg.factorisations.solution_set solution_set
linalg.factorisations.qr gram_schmidt qr project
linalg.factorisations.least_squares least_squares
linalg.factorisations.symmetric cholesky symmetric_eigen
linalg.factorisations.pseudo_inverse pseudo_inverse projection_matrix
linalg.factorisations.svd svd singular_values
linalg.factorisations.characteristic characteristic_polynomial
linalg.factorisations.eigen eigen
linalg.working.operations steps_of
distributions.student_t StudentT
distributions.fisher_f FisherF
distributions.chi_squared ChiSquared
distributions.normal Normal
model.fitting fit
model.model Model
model.results TestResult
model.accumulator Accumulator
model.windows rolling
tables.reader read_csv
api.formulas fit_formula
api.loading load
api.parts fit_files
present.export export
api.estimator LinearRegression
inference.anova anova
inference.nested compare
inference.wald wald_test
inference.diagnostics vif breusch_pagan
inference.influence influence
inference.calibration inverse_predict
inference.description describe
inference.correlations correlation covariance
present.explanation explain
present.plots plot_fit plot_diagnostics plot_scatter
present.report report
inference.contrasts estimate
inference.marginal_means marginal_means pairwise
inference.choice.validation cross_validate
inference.choice.selection select
inference.diagnostics breusch_godfrey
api.groups fit_groups
present.model_table model_table
present.estimates plot_estimates
"""


def __dir__() -> list[str]:
    return sorted(name for line in _NAMES.split("\n") for name in line.split()[1:])


def _import(name: str) -> object:
    if name == "__all__":
        return __dir__()
    for line in _NAMES.split("\n"):
        if name in line.split()[1:]:
            if line.split(".")[0] in ("tables", "api", "inference", "present") or name == "eigen":
                from .arithmetic.runtime import require_full_python

                require_full_python(name)
            module = __import__("purelinreg." + line.split()[0], None, None, [name])
            globals()[name] = getattr(module, name)
            return globals()[name]
    raise AttributeError(f"module 'purelinreg' has no attribute '{name}'")


TYPE_CHECKING = False
if TYPE_CHECKING:  # the same names, for editors and type checkers
    # isort: off
    from .errors import PurelinregError as PurelinregError
    from .errors import ShapeError as ShapeError
    from .errors import SingularMatrixError as SingularMatrixError
    from .errors import FormulaError as FormulaError
    from .errors import DataError as DataError
    from .linalg.matrix import Vector as Vector, Matrix as Matrix
    from .linalg.factorisations.square import solve as solve, inverse as inverse
    from .linalg.factorisations.lu import lu as lu, determinant as determinant
    from .linalg.factorisations.echelon import rref as rref
    from .linalg.factorisations.echelon import rank as rank
    from .linalg.factorisations.echelon import column_space as column_space
    from .linalg.factorisations.echelon import row_space as row_space
    from .linalg.factorisations.echelon import null_space as null_space
    from .linalg.factorisations.echelon import left_null_space as left_null_space
    from .linalg.factorisations.solution_set import solution_set as solution_set
    from .linalg.factorisations.qr import gram_schmidt as gram_schmidt, qr as qr, project as project
    from .linalg.factorisations.least_squares import least_squares as least_squares
    from .linalg.factorisations.symmetric import cholesky as cholesky
    from .linalg.factorisations.symmetric import symmetric_eigen as symmetric_eigen
    from .linalg.factorisations.pseudo_inverse import pseudo_inverse as pseudo_inverse
    from .linalg.factorisations.pseudo_inverse import projection_matrix as projection_matrix
    from .linalg.factorisations.svd import svd as svd, singular_values as singular_values
    from .linalg.factorisations.characteristic import (
        characteristic_polynomial as characteristic_polynomial,
    )
    from .linalg.factorisations.eigen import eigen as eigen
    from .linalg.working.operations import steps_of as steps_of
    from .distributions.student_t import StudentT as StudentT
    from .distributions.fisher_f import FisherF as FisherF
    from .distributions.chi_squared import ChiSquared as ChiSquared
    from .distributions.normal import Normal as Normal
    from .model.fitting import fit as fit
    from .model.model import Model as Model
    from .model.results import TestResult as TestResult
    from .model.accumulator import Accumulator as Accumulator
    from .model.windows import rolling as rolling
    from .tables.reader import read_csv as read_csv
    from .api.formulas import fit_formula as fit_formula
    from .api.loading import load as load
    from .api.parts import fit_files as fit_files
    from .present.export import export as export
    from .api.estimator import LinearRegression as LinearRegression
    from .inference.anova import anova as anova
    from .inference.nested import compare as compare
    from .inference.wald import wald_test as wald_test
    from .inference.diagnostics import vif as vif, breusch_pagan as breusch_pagan
    from .inference.influence import influence as influence
    from .inference.calibration import inverse_predict as inverse_predict
    from .inference.description import describe as describe
    from .inference.correlations import correlation as correlation, covariance as covariance
    from .present.explanation import explain as explain
    from .present.plots import plot_fit as plot_fit
    from .present.plots import plot_diagnostics as plot_diagnostics
    from .present.plots import plot_scatter as plot_scatter
    from .present.report import report as report
    from .inference.contrasts import estimate as estimate
    from .inference.marginal_means import marginal_means as marginal_means, pairwise as pairwise
    from .inference.choice.validation import cross_validate as cross_validate
    from .inference.choice.selection import select as select
    from .inference.diagnostics import breusch_godfrey as breusch_godfrey
    from .api.groups import fit_groups as fit_groups
    from .present.model_table import model_table as model_table
    from .present.estimates import plot_estimates as plot_estimates
else:
    __getattr__ = _import
