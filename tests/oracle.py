from purelinreg.testing.oracle import *  # noqa: F403
