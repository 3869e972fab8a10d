"""References and programs for tests/test_intrinsics.py."""
