"""One device a file. Only this package and `ports` know `machine`, `rp2` and `time`."""
