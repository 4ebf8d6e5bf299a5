"""The calls that run the self-test and the calibration on a board."""
