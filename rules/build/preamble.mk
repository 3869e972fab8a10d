# Added by cu2hip. Set any of these on make's command line or in the environment.
HIPCC_ON_PATH := $(shell command -v hipcc 2>/dev/null)
HIPCC_HOME := $(if $(HIPCC_ON_PATH),$(abspath $(realpath $(HIPCC_ON_PATH))/../..),/opt/rocm)
HIPCC_ROCM := $(if $(wildcard $(HIPCC_HOME)/include/hip),,$(shell hipcc -v -E -x c /dev/null 2>&1 | sed -n 's/^Found HIP installation: \(.*\), .*/\1/p'))
ROCM_PATH ?= $(or $(HIPCC_ROCM),$(HIPCC_HOME))
HIPCC ?= $(or $(wildcard $(ROCM_PATH)/bin/hipcc),$(HIPCC_ON_PATH),hipcc)
GPU_TARGETS ?= @GPUS@
HIP_HOST_FLAGS ?= -D__HIP_PLATFORM_AMD__ $(filter-out -isystem/usr/include,-isystem$(ROCM_PATH)/include) -Wno-unused-result
HIP_LENIENT_FLAGS ?= -Wno-c++11-narrowing -Wno-register -Wno-reserved-user-defined-literal -Wno-unused-value -Wno-error=unused-value
HIP_FLAGS ?= --offload-arch=$(GPU_TARGETS) -fPIC $(HIP_HOST_FLAGS) $(HIP_LENIENT_FLAGS)
hip_objects = $(foreach input,$1,$(if $(filter %.o %.a %.so,$(input)),--language=none) $(input))
hip_inputs = $(foreach input,$1,--language=$(if $(filter %.c,$(input)),c,$(if $(filter %.cu %.hip %.cpp %.cc %.cxx %.C,$(input)),hip,none)) $(input))
hip_keep_last_member = ar p $1 "`ar t $1 | tail -n 1`" >$1.tmp && mv $1.tmp $1
