# conda env create -f environment.yml && conda activate kakerlaviz
name: kakerlaviz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.11
  - beautifulsoup4>=4.13.1
  - cloudpickle>=3.1.2
  - comm>=0.2.2
  - filelock>=4.2
  - ipycanvas~=0.14.3
  - ipykernel>=6.17.1,!=7.0.*,!=7.1.*,!=7.2.*,!=7.3.*
  - ipython>=8.24
  - ipywidgets>=8.1.9
  - joblib>=1.4
  - jupyter_client>=8.6
  - jupyter_core>=5.7
  - jupyter_server>=2.19
  - jupyterlab>=4.6
  - jupyterlab_server>=2.28
  - matplotlib-base>=3.9
  - nbconvert>=7.16.6
  - nbformat>=5.10
  - numpy>=2.0
  - openpyxl>=3.1.5
  - packaging>=24
  - pillow>=10.4
  - platformdirs>=4
  - psutil>=6
  - pydantic>=2.8
  - pygments>=2.18
  - segno>=1.6
  - starlette>=0.47
  - tqdm>=4.66
  - traitlets>=5.14
  - typer>=0.16
  - uvicorn>=0.35
  - websockets>=15
  - babel
  - hypothesis
  - nbval>=0.11
  - pytest>=8
  - pytest-xdist
  - scipy>=1.13
  - pip
  - pip:
      # This project, and the few small packages that it takes from PyPI.
      - --editable .[test]
