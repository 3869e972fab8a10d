# make bench      times cu2hip beside hipify-perl on TREE; BENCH_FLAGS=--help lists the choices

TREE ?= corpus

.PHONY: bench
bench: $(BUILD)/cu2hip
	$(PYTHON) tools/bench --cu2hip $< $(BENCH_FLAGS) "$(TREE)"
