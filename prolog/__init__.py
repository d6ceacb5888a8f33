"""The Prolog modules, shipped as package data."""
