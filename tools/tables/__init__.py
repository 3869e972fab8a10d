"""Derives the rule tables from the CUDA and ROCm headers, and checks them against both. See docs/tables.md."""
