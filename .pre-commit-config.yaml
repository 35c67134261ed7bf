repos:
  - repo: local
    hooks:
      - id: plotproof
        name: Plotproof
        entry: tools/dev check --strict
        language: system
        pass_filenames: false
        always_run: true
