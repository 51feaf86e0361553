"""A function for AWS Lambda's HTTP events. Deploy it with the purelinreg folder beside it."""

import io
import json
import sys
from pathlib import Path

if __name__ == "__main__":  # so that a clone needs no install
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from purelinreg import PurelinregError, fit_formula


def handler(event, context=None):
    """The body is the CSV text, and the query string gives the formula."""
    formula = (event.get("queryStringParameters") or {}).get("formula", "")
    try:
        # StringIO matters: a bare string would be taken for the path of a file on the server.
        status, result = 200, fit_formula(formula, io.StringIO(event.get("body") or "")).to_dict()
    except PurelinregError as error:
        status, result = 400, {"error": str(error)}
    headers = {"Content-Type": "application/json"}
    return {"statusCode": status, "headers": headers, "body": json.dumps(result)}


if __name__ == "__main__":
    request = {"queryStringParameters": {"formula": "y ~ x"}, "body": "x,y\n1,3\n2,5\n3,7\n"}
    print(json.loads(handler(request)["body"])["coefficients"])
