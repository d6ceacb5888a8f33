"""The Python API, on which the command line, the REPL and the web page are built."""
