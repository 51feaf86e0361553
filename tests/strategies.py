from purelinreg.testing.strategies import *  # noqa: F403
