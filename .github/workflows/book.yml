name: Book

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.12", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      # The commands behind `make book` and `make test`, since Windows has no make.
      - run: python -m pip install -r requirements.txt -e .
      - run: jupyter-book build . --warningiserror --keep-going
        env:
          # Python on Windows would otherwise write the build's log in a legacy code page.
          PYTHONIOENCODING: utf-8
      - run: pytest --nbval -n auto --dist loadscope chapters partbook tests

  site:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    env:
      BOOK_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
          cache: pip
      - name: Install TeX
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends \
            latexmk texlive-xetex texlive-latex-recommended texlive-latex-extra \
            texlive-fonts-recommended fonts-freefont-otf fonts-texgyre fonts-texgyre-math \
            fonts-dejavu-core
      - run: make lint
      - run: make test-dist
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: _build/html
          if-no-files-found: error

  # To a branch, because that is where the Colab and Binder buttons find their notebooks.
  publish:
    if: github.ref == 'refs/heads/main'
    needs: [test, site]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: site
          path: site
      - uses: peaceiris/actions-gh-pages@v4
        with:
          github_token: ${{ secrets.GITHUB_TOKEN }}
          publish_dir: site
          publish_branch: gh-pages
          force_orphan: true
