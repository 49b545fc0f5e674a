# Every target first installs whatever is missing: see scripts/setup.
BIN := .venv/bin

.PHONY: test lint demo bench setup clean

test: setup lint
	$(BIN)/pytest -n auto

lint:
	@scripts/setup --plain
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

demo: setup
	$(BIN)/pit build --target gba examples/shooter/game.ce -o build/shooter.gba
	$(BIN)/pit run --target gba examples/shooter/game.ce --input examples/shooter/tests/victory.play --frames 4573 \
		--screenshot build/shooter.png
	@echo "The ROM is build/shooter.gba, and build/shooter.png shows it running."

bench: setup
	$(BIN)/python -m bench $(BENCH)

setup:
	@scripts/setup

clean:
	rm -rf build dist toolchain/_extensions .mypy_cache .ruff_cache .pytest_cache .hypothesis
