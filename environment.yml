# conda env create -f environment.yml && conda activate kakerlaviz
name: kakerlaviz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.11
  - ipycanvas=0.14
  - ipykernel>=7.4
  - ipywidgets>=8.1.9
  - jupyterlab>=4.6
  - matplotlib-base>=3.9
  - numpy>=2.0
  - pillow>=10.4
  - pydantic>=2.8
  - scipy>=1.13
  - tqdm>=4.66
  - hypothesis
  - nbval>=0.11
  - pytest>=8
  - pip
  - pip:
      # This project, and the few small packages that it takes from PyPI.
      - --editable .[test]
