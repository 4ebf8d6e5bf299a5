"""What is kept in flash memory: the file format, the saved runs and settings, and the log."""
