PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
STUBS := $(VENV)/micropython-stubs
# The tests start hundreds of Pythons, so each must find the bytecode of the one before.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --dist worksteal

.PHONY: demo test test-slow lint clean

demo: $(VENV)/.installed
	$(BIN)/micromouse sim --watch

test: $(VENV)/.installed-dev $(STUBS)
	$(PYTEST) -m "not slow"

test-slow: $(VENV)/.installed-dev $(STUBS)
	$(PYTEST) -m slow

lint: $(VENV)/.installed-dev $(STUBS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --config-file firmware/mypy.ini
	$(BIN)/lint-imports

clean:
	rm -rf $(VENV) dist

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	@echo "Installing micromouse into $(VENV). This takes about a minute, once."
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(VENV)/.installed

# Apart from the other packages: these stubs replace the standard library's.
$(STUBS): | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --target $@ \
		'micropython-rp2-stubs==1.26.*' 'micropython-stdlib-stubs==1.26.*'
