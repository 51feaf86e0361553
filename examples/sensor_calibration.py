"""Calibrate a temperature sensor against a reference. Runs unchanged on MicroPython."""

import sys

if sys.implementation.name != "micropython":  # so that a clone needs no install
    from pathlib import Path

    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from purelinreg import Accumulator


def readings():
    """Stands in for the hardware: Unix seconds, the sensor's counts, and true centidegrees."""
    for minute in range(240):
        true = 1800 + minute * 37 % 900
        yield 1_750_000_000 + 60 * minute, 400 + true // 2 + minute // 20 + minute * 7 % 3, true


# Integers stay exact, so even with 32-bit floats the timestamps keep every second.
calibration = Accumulator(2, names=["counts", "seconds"])
for seconds, counts, true in readings():
    calibration.add([counts, seconds], true)

model = calibration.fit()
print(f"gain: {model.coefficients['counts']:.3f} +- {model.standard_errors['counts']:.3f}")
print(f"drift: {model.coefficients['seconds'] * 3600:.1f} centidegrees an hour")
print(f"1500 counts now means {model.predict([1500, seconds])[0] / 100:.1f} C")
