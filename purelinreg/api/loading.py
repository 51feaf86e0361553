"""A saved model, read back."""

from ..formula.design import FormulaDesign
from ..hints import Any
from ..model.design import Design
from ..model.model import Model
from ..model.saving.envelope import unseal
from ..model.saving.models import restore
from ..model.saving.version_1 import upgraded
from ..tables.reader import open_lines, source_name


def load(path: Any) -> Model:
    """A model that `Model.save` wrote. It predicts exactly as the saved one did."""
    with open_lines(path, "utf-8") as lines:
        model: Model = unseal("model", "".join(lines), source_name(path), _read)
    return model


def _read(saved: dict[str, Any], version: int) -> Model:
    design = (FormulaDesign if "formula" in saved["design"] else Design).from_dict(saved["design"])
    return Model(restore(upgraded(saved, design) if version == 1 else saved, design))
