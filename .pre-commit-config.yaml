default_install_hook_types: [pre-commit, pre-merge-commit]
repos:
  - repo: local
    hooks:
      - id: plotproof
        name: Plotproof
        entry: tools/hooks/pre-commit --gate content/saltmere-gate --strict
        language: script
        pass_filenames: false
        always_run: true
