# make audit      checks the rule tables against the CUDA and ROCm headers
# make coverage   writes docs/coverage.md
.PHONY: audit coverage

audit: $(BUILD)/cu2hip
	$(PYTHON) -m tools.tables audit
	CU2HIP=$(BUILD)/cu2hip $(PYTHON) -m tools.tables signatures

coverage:
	@mkdir -p $(BUILD)
	$(PYTHON) -m tools.tables coverage > $(BUILD)/coverage.md
	mv $(BUILD)/coverage.md docs/coverage.md
