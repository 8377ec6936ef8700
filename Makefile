# make        builds build/bin/quarkline, with CUDA and MPI if they are found
# make demo   generates a small gauge field, solves on it and prints the pion correlator
# make test   builds and runs the tests; QUARKLINE_TEST_DATA=FOLDER adds the conformance tests
# make install PREFIX=FOLDER   installs the program, the library and its CMake package
#
# With WITH_PYTHON=1 they also build and test the Python package, in an environment of its own.
# CMAKE_ARGS and CTEST_ARGS are passed on, as in: make CMAKE_ARGS=-DQUARKLINE_CUDA=OFF

BUILD ?= build
JOBS ?= $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
export CMAKE_GENERATOR ?= Ninja

# The tests run in other folders.
ifdef QUARKLINE_TEST_DATA
  override QUARKLINE_TEST_DATA := $(abspath $(QUARKLINE_TEST_DATA))
  export QUARKLINE_TEST_DATA
endif

ifdef WITH_PYTHON
  override CMAKE_ARGS += -DQUARKLINE_PYTHON=ON -DPython_EXECUTABLE=$(abspath $(BUILD))/venv/bin/python
  configure: $(BUILD)/venv/complete
endif

.DEFAULT_GOAL = program
.PHONY: program demo everything test install configure clean
.NOTPARALLEL:

program: configure
	cmake --build $(BUILD) --parallel $(JOBS) --target quarkline_cli quarkline_shared $(if $(WITH_PYTHON),quarkline_python)

demo: program
	$(BUILD)/bin/quarkline generate $(BUILD)/demo.nersc --force --dims 8,8,8,16 --beta 6.0 --sweeps 50
	$(BUILD)/bin/quarkline propagator $(BUILD)/demo.nersc --action hisq --mass 0.05

everything: configure
	cmake --build $(BUILD) --parallel $(JOBS)

test: everything
	ctest --test-dir $(BUILD) --output-on-failure --parallel $(JOBS) --no-tests=error $(CTEST_ARGS)

install: program
	cmake --install $(BUILD) $(if $(PREFIX),--prefix $(PREFIX))

$(BUILD)/venv/complete: pyproject.toml
	@scripts/install-dependencies python
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet 'pip>=25.1'
	$(@D)/bin/pip install --quiet --group test --group lint
	touch $@

configure:
	@scripts/install-dependencies
	cmake -S . -B $(BUILD) $(CMAKE_ARGS)

clean:
	rm -rf $(BUILD)
