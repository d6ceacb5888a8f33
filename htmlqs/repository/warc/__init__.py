"""WARC, the format of web archives: writing it, reading it and storing its pages."""
