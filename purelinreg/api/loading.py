"""A saved model, read back."""

import re

from ..errors import DataError
from ..formula.design import FormulaDesign
from ..hints import Any
from ..model.design import Design
from ..model.model import Model
from ..model.saving.envelope import unseal
from ..model.saving.models import restore
from ..model.saving.version_1 import upgraded
from ..tables.reader import open_text, source_name

MAX_SIZE = 200_000_000
_START = re.compile(r'\s*{\s*"(format|version|checksum|content)"')


def load(path: Any) -> Model:
    """A model that `Model.save` wrote. It predicts exactly as the saved one did."""
    source, blocks, size = source_name(path), list[str](), 0
    with open_text(path, "utf-8") as text:
        for block in text:
            blocks.append(block)
            size += len(block)
            if size > MAX_SIZE:
                raise DataError(f"{source} is too large: a saved model is limited to 200 MB")
            if len(blocks) == 100 and not _START.match("".join(blocks)):
                break  # no more of it is needed to refuse it
    model: Model = unseal("model", "".join(blocks), source, _read)
    return model


def _read(saved: dict[str, Any], version: int) -> Model:
    design = (FormulaDesign if "formula" in saved["design"] else Design).from_dict(saved["design"])
    return Model(restore(upgraded(saved, design) if version == 1 else saved, design))
