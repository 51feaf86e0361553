"""Property tests for your own solver, Gram-Schmidt, regression or t distribution."""

from importlib.util import find_spec

if not find_spec("hypothesis"):
    raise ModuleNotFoundError("purelinreg.testing needs Hypothesis: pip install hypothesis")

from .gram_schmidt import check_gram_schmidt as check_gram_schmidt
from .regression import check_regression as check_regression
from .solver import check_solver as check_solver
from .student import check_t_cdf as check_t_cdf
