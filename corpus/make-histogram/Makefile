include config.mk

KERNELS := $(wildcard src/*.cu)
OBJECTS := $(KERNELS:.cu=.o) src/main.o src/memory.o

histogram: $(OBJECTS)
	$(CXX) $(LDFLAGS) -o $@ $^ $(LDLIBS)

%.o: %.cu src/histogram.h
	@echo "nvcc $<"
	$(NVCC) $(NVCCFLAGS) -c $< -o $@

clean:
	rm -f histogram $(OBJECTS)

.PHONY: clean
