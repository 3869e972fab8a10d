# make docs       writes docs/findings.md from rules/findings, and man/cu2hip-rules.5 from docs/rules.md

.PHONY: docs
docs:
	$(PYTHON) tools/write-docs
