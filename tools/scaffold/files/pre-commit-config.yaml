default_install_hook_types: [pre-commit, pre-merge-commit]
repos:
  - repo: local
    hooks:
      - id: plotproof
        name: Plotproof
        entry: .githooks/pre-commit
        language: script
        pass_filenames: false
        always_run: true
