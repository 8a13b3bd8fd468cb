name: Windows

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq nsis
      - run: python -m pip install --constraint packaging/constraints.txt pillow uv
      - run: python packaging/windows/build.py
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: dist/
          compression-level: 0

  tests:
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install --constraint packaging/constraints.txt --editable ".[test]"
      - run: python -m pytest --quiet --numprocesses=2

  installer:
    needs: build
    runs-on: windows-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          name: windows
          path: dist
      - run: python -m pip install --constraint packaging/constraints.txt --editable ".[release]"
      - run: python packaging/windows/check.py
