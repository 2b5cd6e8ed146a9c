name: bayesbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - chardet>=7.8
  - click>=8.2
  - cycler>=0.12
  - filelock>=3.15
  - ipykernel>=6.29
  - ipython>=9.8
  - ipywidgets>=8.1.5
  - jinja2>=3.1.4
  - jupyterlab>=4.3
  - latex2mathml>=3.77
  - lazy-loader>=0.4
  - markdown-it-py>=3.0
  - markupsafe>=2.1
  - matplotlib-base>=3.10.7
  - mdit-py-plugins>=0.4.2
  - nbformat>=5.10
  - numpy>=2.0
  - pandas>=2.2.3
  - pillow>=10.4
  - psutil>=6.0
  - pydantic>=2.9
  - scipy>=1.17
  - tqdm>=4.66
  - traitlets>=5.14
  - pip
  # bayesbook itself, with py-landlock, pyseccomp and python-calamine.
  - pip:
      - .
