"""The package, rewritten for a microcontroller, whose heap is filled by code and not by data.

dialect   drops what MicroPython lacks or does not need: annotations, docstrings, CPython's branches
pieces    cuts what is left into functions, classes, methods, constants and messages
names     shortens the names that users never see
linking   runs `jobs`, and puts pieces that are used together in one file
loader    runs on the board, and loads a file when one of its pieces is first needed
"""
